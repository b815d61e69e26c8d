#include "harness/report/Report.h"

#include "harness/output/FindingText.h"
#include "harness/report/Charts.h"
#include "harness/report/FeatureTable.h"
#include "harness/report/View.h"

#include "llvm/Support/Mustache.h"

using namespace llvm;

namespace abismith {
namespace {

constexpr StringLiteral Page =
#include "embedded/harness/report/templates/page.html.inc"
    ;
constexpr StringLiteral Style =
#include "embedded/harness/report/templates/page.css.inc"
    ;
constexpr StringLiteral Script =
#include "embedded/harness/report/templates/page.js.inc"
    ;
constexpr StringLiteral JobSummary =
#include "embedded/harness/report/templates/summary.md.inc"
    ;
constexpr StringLiteral JUnit =
#include "embedded/harness/report/templates/junit.xml.inc"
    ;
constexpr StringLiteral ChartJs =
#include "embedded/chart.min.js.inc"
    ;
constexpr StringLiteral ChartJsLicence =
#include "embedded/harness/report/templates/chart.js.licence.inc"
    ;

/// Spells out, in every string, what neither XML nor HTML may contain. An empty
/// string becomes null, since only that hides a section.
void makePrintable(json::Value &Value) {
  if (json::Object *Object = Value.getAsObject()) {
    for (json::Value &Member : make_second_range(*Object))
      makePrintable(Member);
  } else if (json::Array *Array = Value.getAsArray()) {
    for_each(*Array, makePrintable);
  } else if (std::optional<StringRef> Text = Value.getAsString()) {
    std::string Safe = printable(*Text);
    for (const char *NonCharacter : {"\uFFFE", "\uFFFF"})
      for (size_t At = 0; (At = Safe.find(NonCharacter, At)) != Safe.npos;)
        Safe.replace(At, 3, "\uFFFD");
    Value = Safe.empty() ? json::Value(nullptr) : std::move(Safe);
  }
}

/// Without \p Escapes, text is escaped for HTML and XML.
std::string expand(StringRef Template, json::Value View,
                   const mustache::EscapeMap &Escapes = mustache::EscapeMap()) {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  mustache::MustacheContext Context(Arena, Saver);
  mustache::Template Parsed(Template, Context);
  if (!Escapes.empty())
    Parsed.overrideEscapeCharacters(Escapes);
  makePrintable(View);
  std::string Text;
  raw_string_ostream Out(Text);
  Parsed.render(View, Out);
  return Text;
}

std::string renderPage(const History &H) {
  json::Object View = makeView(H, {.Findings = 500, .SourceBytes = 20'000});
  std::vector<Chart> Charts = makeCharts(H);
  View["charts"] = encode(Charts);
  View["chart_data"] = encodeLine(Charts);
  View["style"] = Style;
  View["script"] = Script;
  View["chart_js"] = ChartJs;
  View["chart_js_licence"] = ChartJsLicence;
  return expand(Page, std::move(View));
}

std::string renderJobSummary(const History &H) {
  mustache::EscapeMap Escapes = {{'\n', " "}};
  for (char C : StringRef("\\`*_[]<>&|~$#!@"))
    Escapes[C] = formatv("&#{0};", int(C));
  // GitHub drops a summary of more than 1 MiB.
  return expand(JobSummary, makeView(H, {.Findings = 50, .SourceBytes = 4'000}),
                Escapes);
}

json::Value trendPoint(const Round &R) {
  Summary Total = R.total();
  json::Object Tally;
  for (auto [Each, Count] : R.Tally)
    Tally[spell(Each)] = Count;
  return json::Object{{"started", R.started()},
                      {"group", Total.Group},
                      {"verdict", spell(R.conclusion())},
                      {"findings", std::move(Tally)},
                      {"regressions", Total.Regressions.size()},
                      {"signatures", Total.Signatures},
                      {"cpu_seconds", Total.CpuSeconds}};
}

std::string renderJson(const History &H) {
  const Round &Last = H.Rounds.back();
  json::Array Findings;
  for (const TrackedFinding &F : H.Findings) {
    Findings.push_back(encode<Finding>(F));
    json::Object &Fields = *Findings.back().getAsObject();
    Fields["status"] = spell(F.Now);
    Fields["since"] = H.Rounds[F.Since].started();
  }
  return formatv("{0:2}\n",
                 json::Value(json::Object{
                     {"format", FormatVersion},
                     {"verdict", spell(Last.conclusion())},
                     {"summary", Last.describe()},
                     {"findings", std::move(Findings)},
                     {"regressions", encode(Last.total().Regressions)},
                     {"runs", encode(Last.Runs)},
                     {"features", encode(FeatureTable::of(H))},
                     {"trend", json::Array(map_range(H.Rounds, trendPoint))}}));
}

} // namespace

std::string renderReport(const History &H, ReportFormat Format) {
  switch (Format) {
  case ReportFormat::Html:
    return renderPage(H);
  case ReportFormat::Markdown:
    return renderJobSummary(H);
  case ReportFormat::JUnit:
    return expand(JUnit,
                  makeView(H, {.Findings = SIZE_MAX, .SourceBytes = 20'000}));
  case ReportFormat::Json:
    return renderJson(H);
  }
  llvm_unreachable("unknown format");
}

} // namespace abismith
