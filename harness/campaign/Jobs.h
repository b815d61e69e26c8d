// Work in parallel, each piece in a process of its own, so that memory stays
// flat however long a run lasts.
#pragma once

#include "fuzz/explore/Explorer.h"

#include <list>

namespace abismith {

class Jobs {
public:
  using Work = llvm::function_ref<llvm::Error(Messenger)>;

  struct Job {
    /// The position of its subject among the run's.
    unsigned Subject = 0;
    unsigned Cases = 0;
    std::chrono::steady_clock::time_point Started;
    /// What it is reducing, as of the messages delivered.
    std::optional<Finding> Suspect;
    std::unique_ptr<Child> Process;
    std::vector<Message> Undelivered;
  };
  using Receiver = llvm::function_ref<llvm::Error(const Job &, Message)>;

  /// \p InOrder holds back a job's messages until all earlier jobs have ended,
  /// so that the outcome does not depend on timing.
  Jobs(unsigned Limit, bool InOrder) : Limit(Limit), InOrder(InOrder) {}

  bool hasRoom() const;
  const std::list<Job> &active() const { return Active; }
  llvm::Error start(unsigned Subject, unsigned Cases, Work Body);
  /// Waits a moment for messages, and delivers them.
  llvm::Error poll(Receiver Deliver);

private:
  unsigned Limit;
  bool InOrder;
  std::list<Job> Active;
};

} // namespace abismith
