#include "harness/store/Store.h"

#include "oracle/support/Errors.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <sqlite3.h>

using namespace llvm;

namespace abismith {

static constexpr const char *Schema = R"(
  CREATE TABLE runs (
    uid TEXT PRIMARY KEY, started REAL NOT NULL, summary TEXT NOT NULL);
  CREATE TABLE findings (
    id TEXT, flaky INTEGER, finding TEXT NOT NULL, PRIMARY KEY (flaky, id));
  -- A value has a row only for the run in which it changed.
  CREATE TABLE measurements (
    run TEXT, name TEXT, value INTEGER NOT NULL, PRIMARY KEY (run, name))
    WITHOUT ROWID;
)";

/// A run's summary only grows, so the one that took longer is the later.
static constexpr const char *AddRun = R"(
  INSERT INTO runs VALUES (?, ?, ?) ON CONFLICT DO UPDATE
  SET summary = excluded.summary WHERE summary != excluded.summary
    AND json_extract(summary, '$.seconds') <=
        json_extract(excluded.summary, '$.seconds')
)";
static constexpr const char *AddMeasurement =
    "INSERT OR IGNORE INTO measurements VALUES (?, ?, ?)";

static void executeWith(SQLite::Statement &Change, const auto &...Values) {
  SQLite::bind(Change, Values...);
  Change.exec();
  Change.reset();
}

Store::Store(StringRef Folder)
    : Folder(Folder), DatabasePath((Folder + "/abismith.db").str()) {}
Store::~Store() = default;

Error Store::read(function_ref<Error()> Work) const {
  try {
    return Work();
  } catch (const SQLite::Exception &Problem) {
    if (is_contained({SQLITE_NOTADB, SQLITE_CORRUPT}, Problem.getErrorCode()))
      return inputError("{0}: {1}", DatabasePath, Problem.what());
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

template <typename T>
Expected<std::vector<T>> Store::decodeRows(const char *Query) const {
  // Decoding waits, so that writers need not.
  std::vector<std::string> Texts;
  if (Error Problem = read([&] {
        for (SQLite::Statement Rows(*Database, Query); Rows.executeStep();)
          Texts.push_back(Rows.getColumn(0).getString());
        return Error::success();
      }))
    return Problem;
  std::vector<T> Values(Texts.size());
  for (auto [Text, Value] : zip(Texts, Values))
    if (Error Problem = decode<T>(Text).moveInto(Value))
      return inputError("{0}: {1}", DatabasePath, toString(std::move(Problem)));
  return Values;
}

Expected<std::unique_ptr<Store>> Store::open(StringRef Folder, Mode How) {
  std::unique_ptr<Store> S(new Store(Folder));
  if (How == MustExist && !sys::fs::exists(S->DatabasePath))
    return inputError("{0} holds no runs: there is no {1}", Folder,
                      S->DatabasePath);
  if (std::error_code Failure = createFolder(Folder))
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

static const char *parentOf(const Finding &F) {
  return F.Flaky ? "/flaky" : "/findings";
}

Error Store::addFinding(Finding &F) {
  // The transaction also keeps two runs from mixing their files.
  return write([&]() -> Error {
    if (Error Problem = writeFinding(Folder + parentOf(F), F))
      return Problem;
    SQLite::Statement Add(*Database, "REPLACE INTO findings VALUES (?, ?, ?)");
    executeWith(Add, F.Id, int(F.Flaky), encodeLine(F));
    return Error::success();
  });
}

Expected<std::vector<Finding>> Store::findings() const {
  auto All =
      decodeRows<Finding>("SELECT finding FROM findings ORDER BY flaky, id");
  if (!All)
    return All;
  for (Finding &F : *All) {
    // The user may have edited or reduced what is in the folder.
    std::string Home = Folder + parentOf(F) + "/" + F.Id;
    F.Repro.clear();
    if (isFindingFolder(Home))
      if (Error Problem = readFinding(Home).moveInto(F))
        return Problem;
  }
  return All;
}

Error Store::addToCorpus(const CorpusEntry &Entry) {
  return writeCorpusEntry(Folder + "/corpus", Entry);
}

void Store::removeFromCorpus(const CorpusEntry &Entry) {
  std::ignore = sys::fs::remove(Folder + "/corpus/" + fileNameOf(Entry));
}

Expected<std::vector<CorpusEntry>> Store::corpus() const {
  std::vector<CorpusEntry> Entries;
  if (!sys::fs::exists(Folder + "/corpus"))
    return Entries;
  auto Paths = listFolder(Folder + "/corpus");
  if (!Paths)
    return Paths.takeError();
  for (StringRef Path : *Paths) {
    if (!Path.ends_with(".json"))
      continue;
    Expected<CorpusEntry> Entry = readCorpusEntry(Path);
    if (Entry)
      Entries.push_back(std::move(*Entry));
    else if (sys::fs::exists(Path))
      return Entry.takeError();
    else // A merge has just removed it.
      consumeError(Entry.takeError());
  }
  return Entries;
}

Error Store::saveRun(const Summary &Run) {
  Summary Brief = Run;
  for (const Finding &F : concat<Finding>(Brief.Findings, Brief.Flaky))
    Brief.sight(F.Id, F.Flaky   ? Sighting::Flaky
                      : F.Known ? Sighting::Known
                                : Sighting::Fails);
  Brief.Findings.clear();
  Brief.Flaky.clear();
  return write([&] {
    SQLite::Statement Add(*Database, AddRun);
    executeWith(Add, Run.Uid, Run.Started, encodeLine(Brief));
    return Error::success();
  });
}

Expected<std::vector<Summary>> Store::runs() const {
  return decodeRows<Summary>("SELECT summary FROM runs ORDER BY started, uid");
}

Error Store::addRunsOf(const Store &Other) {
  return write([&] {
    SQLite::Statement Runs(*Other.Database, "SELECT * FROM runs"),
        Values(*Other.Database, "SELECT * FROM measurements");
    for (SQLite::Statement Add(*Database, AddRun); Runs.executeStep();)
      executeWith(Add, Runs.getColumn(0).getString(),
                  Runs.getColumn(1).getDouble(), Runs.getColumn(2).getString());
    for (SQLite::Statement Add(*Database, AddMeasurement);
         Values.executeStep();)
      executeWith(Add, Values.getColumn(0).getString(),
                  Values.getColumn(1).getString(),
                  Values.getColumn(2).getInt64());
    return Error::success();
  });
}

Error Store::saveMeasurements(const Summary &Run, const Measurements &Values) {
  if (Values.empty())
    return Error::success();
  return write([&]() -> Error {
    Expected<Measurements> Last = measurements();
    if (!Last)
      return Last.takeError();
    SQLite::Statement Add(*Database, AddMeasurement);
    for (const auto &[Name, Value] : Values)
      if (auto Old = Last->find(Name);
          Old == Last->end() || Old->second != Value)
        executeWith(Add, Run.Uid, Name, static_cast<int64_t>(Value));
    return Error::success();
  });
}

Expected<Measurements> Store::measurements(double Before) const {
  Measurements Values;
  if (Error Problem = read([&] {
        SQLite::Statement Rows(*Database, R"(
          SELECT name, value FROM runs JOIN measurements ON run = uid
          WHERE started < ? ORDER BY started, uid)");
        for (Rows.bind(1, Before); Rows.executeStep();)
          Values[Rows.getColumn(0).getString()] = Rows.getColumn(1).getInt64();
        return Error::success();
      }))
    return Problem;
  return Values;
}

} // namespace abismith
