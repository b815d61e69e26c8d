#include "fuzz/findings/Rules.h"

#include "fuzz/case/Features.h"
#include "oracle/support/Errors.h"

#include <sstream>
#include <toml++/toml.h>

using namespace llvm;

namespace abismith {

static constexpr StringLiteral DefaultRules =
#include "embedded/corpus/known/clang-22.toml.inc"
    ;

static bool concerns(const Rule &R, const SideInfo &Subject,
                     const SideInfo &Reference, StringRef Target) {
  auto Is = [](const SideInfo &S, StringRef Text) {
    return StringRef(S.Name).contains(Text) ||
           StringRef(S.Version).contains(Text);
  };
  return Is(Subject, R.Subject) && Is(Reference, R.Reference) &&
         (R.Targets.empty() || any_of(R.Targets, [&](StringRef Part) {
            return Target.contains(Part);
          }));
}

bool Rule::concerns(const Setup &S) const {
  return abismith::concerns(*this, SideInfo::of(*S.Subject),
                            SideInfo::of(*S.Reference),
                            S.Machine->triple().str());
}

bool Rule::covers(FailureKind Kind, Blame Blamed) const {
  // A compiler's crash is another bug than wrong code from the same features.
  bool KindFits = Kinds.empty() ? !Id.empty() || !Failure{Kind}.isBuild()
                                : is_contained(Kinds, Kind);
  return KindFits && (Blames.empty() || is_contained(Blames, Blamed));
}

bool Rule::names(const Finding &F) const {
  if (!abismith::concerns(*this, F.Subject, F.Reference, F.Target) ||
      !covers(F.Kind, F.Why.Blamed))
    return false;
  if (!Id.empty())
    return Id == F.Id;
  return F.Reduced && Generator == F.Generator &&
         all_of(Features, [&](const std::string &Name) {
           return is_contained(F.CaseFeatures, Name) ||
                  is_contained(F.Why.Features, Name);
         });
}

void applyRules(ArrayRef<Rule> Rules, Finding &F) {
  const Rule *Found = find_if(Rules, [&](const Rule &R) { return R.names(F); });
  F.Known = Found != Rules.end();
  F.Rule = F.Known ? Found->Name : "";
  if (F.Known && Found->Id.empty()) {
    F.Why.Features = Found->Features;
    F.nameAfterCause();
  }
}

namespace {

class RuleReader {
public:
  explicit RuleReader(StringRef Origin) : Origin(Origin) {}

  Expected<std::vector<Rule>> read(const toml::table &File) {
    std::vector<Rule> Rules;
    for (const auto &[Key, Value] : File) {
      if (Key != "rule" || !Value.is_array_of_tables())
        complain(Value, "expected [[rule]], not '" + Key.str() + "'");
      else
        for (const toml::node &Table : *Value.as_array())
          Rules.push_back(rule(*Table.as_table()));
    }
    if (!Complaint.empty())
      return inputError("{0}", Complaint);
    return Rules;
  }

private:
  void complain(const toml::node &At, const Twine &Message) {
    if (Complaint.empty())
      Complaint =
          formatv("{0}:{1}: {2}", Origin, At.source().begin.line, Message);
  }

  std::string text(const toml::node &Value) {
    if (!Value.is_string())
      complain(Value, "expected a string");
    return Value.value_or(std::string());
  }

  /// One string stands for a list of one.
  std::vector<std::string> texts(const toml::node &Value) {
    if (!Value.is_array())
      return {text(Value)};
    std::vector<std::string> All;
    for (const toml::node &Element : *Value.as_array())
      All.push_back(text(Element));
    return All;
  }

  template <typename T> std::vector<T> names(const toml::node &Value) {
    static constexpr auto Choices = namesOf(T{});
    std::vector<T> All;
    for (const std::string &Name : texts(Value))
      if (std::optional<T> Found = enumNamed<T>(Name))
        All.push_back(*Found);
      else
        complain(Value, formatv("'{0}' is not one of {1:$[, ]}", Name,
                                iterator_range(Choices)));
    return All;
  }

  Rule rule(const toml::table &Table) {
    Rule R{.Origin = Origin.str()};
    std::string Reason;
    const StringMap<std::string *> Strings = {
        {"name", &R.Name},       {"reason", &Reason},
        {"id", &R.Id},           {"generator", &R.Generator},
        {"subject", &R.Subject}, {"reference", &R.Reference}};
    for (const auto &[Key, Value] : Table) {
      if (std::string *Field = Strings.lookup(Key.str()))
        *Field = text(Value);
      else if (Key == "features")
        R.Features = texts(Value);
      else if (Key == "target")
        R.Targets = texts(Value);
      else if (Key == "blame")
        R.Blames = names<Blame>(Value);
      else if (Key == "kind")
        R.Kinds = names<FailureKind>(Value);
      else
        complain(Value, "unknown key '" + Key.str() + "'");
    }
    if (R.Name.empty())
      complain(Table, "a rule needs a name");
    if (R.Id.empty() == R.Features.empty())
      complain(Table, "a rule needs either an id or some features");
    for (const std::string &Name : R.Features)
      if (R.Generator == "typed" && !featureNamed(Name))
        complain(*Table.get("features"), "unknown feature '" + Name + "'");
    return R;
  }

  StringRef Origin;
  std::string Complaint;
};

} // namespace

Expected<std::vector<Rule>> parseRules(StringRef Text, StringRef Origin) {
  try {
    return RuleReader(Origin).read(toml::parse(std::string_view(Text)));
  } catch (const toml::parse_error &Problem) {
    return inputError("{0}:{1}: {2}", Origin, Problem.source().begin.line,
                      Problem.description());
  }
}

Expected<std::vector<Rule>> loadRules(ArrayRef<std::string> Files) {
  std::vector<Rule> All;
  for (const std::string &File : Files) {
    if (File == "none")
      continue;
    Expected<std::string> Text = readText(File);
    auto Rules = Text ? parseRules(*Text, File) : Text.takeError();
    if (!Rules)
      return Rules.takeError();
    append_range(All, *Rules);
  }
  if (!is_contained(Files, "none"))
    append_range(All, cantFail(parseRules(DefaultRules, "the default rules")));
  return All;
}

std::string suggestRule(const Finding &F) {
  std::ostringstream Out;
  auto Line = [&](const char *Key, StringRef Text) {
    // A JSON string is a TOML string.
    Out << Key << " = " << encodeLine(Text.str());
  };
  Out << "[[rule]]\n";
  Line("name", F.Id);
  if (F.Why.Features.empty() || !F.Reduced) {
    Line("id", F.Id);
  } else {
    if (F.Generator != "typed")
      Line("generator", F.Generator);
    Out << "features = " << encodeLine(F.Why.Features);
  }
  Line("blame", spell(F.Why.Blamed));
  if (F.Why.Shows == Symptom::Build)
    Line("kind", spell(F.Kind));
  if (F.Why.Blamed == Blame::Reference)
    Line("reference", F.Reference.Name);
  else
    Line("subject", F.Subject.Name);
  Line("target", Triple(F.Target).getArchName());
  return Out.str();
}

} // namespace abismith
