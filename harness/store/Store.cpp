#include "harness/store/Store.h"

#include "oracle/support/Errors.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

using namespace llvm;

namespace abismith {

static constexpr const char *Schema = R"(
  CREATE TABLE runs (
    uid TEXT PRIMARY KEY, started INTEGER NOT NULL, summary TEXT NOT NULL);
  CREATE TABLE findings (
    id TEXT, subject TEXT, finding TEXT NOT NULL, PRIMARY KEY (id, subject));
  -- A value has a row only for the run in which it changed.
  CREATE TABLE measurements (
    name TEXT NOT NULL, run TEXT NOT NULL, value INTEGER NOT NULL);
)";

Store::Store(StringRef Folder)
    : Folder(Folder), DatabasePath((Folder + "/abismith.db").str()) {}
Store::~Store() = default;

Error Store::read(function_ref<Error()> Work) const {
  try {
    return Work();
  } catch (const SQLite::Exception &Problem) {
    return harnessError("{0}: {1}", DatabasePath, Problem.what());
  }
}

Error Store::write(function_ref<Error()> Work) {
  return read([&]() -> Error {
    SQLite::Transaction Change(*Database,
                               SQLite::TransactionBehavior::IMMEDIATE);
    if (Error Problem = Work())
      return Problem;
    Change.commit();
    return Error::success();
  });
}

Expected<std::unique_ptr<Store>> Store::open(StringRef Folder, Mode How) {
  std::unique_ptr<Store> S(new Store(Folder));
  if (How == MustExist && !sys::fs::exists(S->DatabasePath))
    return inputError("{0} holds no runs: there is no {1}", Folder,
                      S->DatabasePath);
  if (std::error_code Failure = sys::fs::create_directories(Folder))
    return inputError("cannot create {0}: {1}", Folder, Failure.message());
  if (!sys::fs::is_directory(Folder))
    return inputError("{0} is not a folder", Folder);

  auto Version = [&] {
    return S->Database->execAndGet("PRAGMA user_version").getInt64();
  };
  Error Problem = S->read([&]() -> Error {
    constexpr int WaitMilliseconds = 60'000;
    S->Database = std::make_unique<SQLite::Database>(
        S->DatabasePath, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
        WaitMilliseconds);
    if (int64_t Found = Version())
      return checkFormat(S->DatabasePath, Found);
    return S->write([&] {
      // Another run may have been first.
      if (Version() == 0)
        S->Database->exec(
            formatv("{0} PRAGMA user_version = {1}", Schema, FormatVersion));
      return Error::success();
    });
  });
  if (Problem)
    return Problem;
  return S;
}

Error Store::addFinding(Finding &F) {
  // The transaction also keeps two runs from mixing their files.
  return write([&]() -> Error {
    if (F.Flaky)
      return writeFinding(Folder + "/flaky", F);
    if (Error Problem = writeFinding(Folder + "/findings", F))
      return Problem;
    SQLite::Statement Insert(*Database,
                             "REPLACE INTO findings VALUES (?, ?, ?)");
    SQLite::bind(Insert, F.Id, F.Subject.Name, encodeLine(F));
    Insert.exec();
    return Error::success();
  });
}

Error Store::addToCorpus(const CorpusEntry &Entry) {
  return writeCorpusEntry(Folder + "/corpus", Entry);
}

Expected<std::vector<CorpusEntry>> Store::corpus() const {
  std::vector<CorpusEntry> Entries;
  if (!sys::fs::exists(Folder + "/corpus"))
    return Entries;
  auto Paths = listFolder(Folder + "/corpus");
  if (!Paths)
    return Paths.takeError();
  for (StringRef Path : *Paths)
    if (Path.ends_with(".json"))
      if (Error Problem =
              readCorpusEntry(Path).moveInto(Entries.emplace_back()))
        return Problem;
  return Entries;
}

Error Store::saveRun(const Summary &Run) {
  Summary Brief = Run;
  for (Finding &F : concat<Finding>(Brief.Findings, Brief.Flaky))
    F = {.Id = F.Id,
         .Kind = F.Kind,
         .Why = F.Why,
         .Title = F.Title,
         .Subject = {F.Subject.Name},
         .SharedBy = F.SharedBy,
         .Known = F.Known,
         .Rule = F.Rule};
  return write([&] {
    SQLite::Statement Insert(*Database,
                             "INSERT INTO runs VALUES (?, ?, ?) ON CONFLICT "
                             "DO UPDATE SET summary = excluded.summary");
    SQLite::bind(Insert, Run.Uid, Run.Started, encodeLine(Brief));
    Insert.exec();
    return Error::success();
  });
}

Error Store::saveMeasurements(const Summary &Run, const Measurements &Values) {
  return write([&]() -> Error {
    Expected<Measurements> Last = measurements();
    if (!Last)
      return Last.takeError();
    SQLite::Statement Insert(*Database,
                             "INSERT INTO measurements VALUES (?, ?, ?)");
    for (const auto &[Name, Value] : Values) {
      if (auto Old = Last->find(Name);
          Old != Last->end() && Old->second == Value)
        continue;
      SQLite::bind(Insert, Name, Run.Uid, static_cast<int64_t>(Value));
      Insert.exec();
      Insert.reset();
    }
    return Error::success();
  });
}

Expected<Measurements> Store::measurements() const {
  Measurements Values;
  if (Error Problem = read([&] {
        SQLite::Statement Query(
            *Database, "SELECT name, value FROM measurements ORDER BY rowid");
        while (Query.executeStep())
          Values[Query.getColumn(0).getString()] =
              Query.getColumn(1).getInt64();
        return Error::success();
      }))
    return Problem;
  return Values;
}

} // namespace abismith
