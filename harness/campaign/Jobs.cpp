#include "harness/campaign/Jobs.h"

#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {

bool Jobs::hasRoom() const {
  return size_t(count_if(Active, [](const Job &J) { return !!J.Process; })) <
         Limit;
}

Error Jobs::start(unsigned Subject, unsigned Cases, Work Body) {
  auto Process = Child::start(
      [&](raw_ostream &Reply) {
        auto Send = [&](Message M) {
          M.CpuSeconds = cpuSeconds();
          Reply << encodeLine(M);
        };
        if (Error Problem = Body(Send)) {
          Message Last{.BadInput = Problem.isA<InputError>()};
          Last.Error = toString(std::move(Problem));
          Send(Last);
        }
        return 0;
      },
      Limits{0, 0});
  if (!Process)
    return Process.takeError();
  Active.push_back({Subject, Cases, std::chrono::steady_clock::now(),
                    std::nullopt, std::move(*Process)});
  return Error::success();
}

static Error collect(Jobs::Job &J) {
  for (const std::string &Line : J.Process->takeLines())
    if (Error Problem =
            decode<Message>(Line).moveInto(J.Undelivered.emplace_back()))
      return Problem;
  if (!J.Process->hasEnded())
    return Error::success();
  Exit End = J.Process->finish();
  J.Process.reset();
  if (!End.succeeded())
    J.Undelivered.push_back(
        {.Error = "a job ended with " + End.describe() + "\n" + End.Errors});
  return Error::success();
}

Error Jobs::poll(Receiver Deliver) {
  std::vector<Child *> Running;
  for (Job &J : Active)
    if (J.Process)
      Running.push_back(J.Process.get());
  Child::waitForAny(Running, std::chrono::milliseconds(100));

  for (auto J = Active.begin(); J != Active.end();) {
    if (J->Process)
      if (Error Problem = collect(*J))
        return Problem;
    if (InOrder && J != Active.begin()) {
      ++J;
      continue;
    }
    for (Message &M : std::exchange(J->Undelivered, {})) {
      J->Suspect = std::exchange(M.Suspect, {});
      if (Error Problem = Deliver(*J, std::move(M)))
        return Problem;
    }
    J = J->Process ? std::next(J) : Active.erase(J);
  }
  return Error::success();
}

} // namespace abismith
