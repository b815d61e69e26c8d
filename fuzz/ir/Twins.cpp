// Each step is written in both languages at once, so that the two can be
// compared line by line. A name is the same in both, but for its sigil.
#include "fuzz/ir/Twins.h"

#include "fuzz/ir/Spelling.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;

namespace abismith::ir {

const char *const TwinPrelude = R"(typedef unsigned long long u64;
typedef u64 i64;
typedef unsigned i32;
typedef unsigned short i16;
typedef unsigned char i8;
#define BITS(from, to, x) ((union { from in; to out; }){x}).out
extern i8 truth[2];
void observe(u64);
)";

namespace {

/// An intrinsic on the latest number, and the same in C. The first returns a
/// struct, which the lowering must leave alone.
constexpr struct {
  const char *Declaration, *IR, *C;
} Intrinsics[] = {
    {"declare {i64, i1} @llvm.umul.with.overflow.i64(i64, i64)",
     "%{0}.pair = call {{i64, i1} @llvm.umul.with.overflow.i64(i64 %{1}, i64 "
     "77)\n  %{0} = extractvalue {{i64, i1} %{0}.pair, 0",
     "{0} = {1} * 77"},
    {"declare i64 @llvm.bswap.i64(i64)",
     "%{0} = call i64 @llvm.bswap.i64(i64 %{1})",
     "{0} = __builtin_bswap64({1})"},
    {"declare i64 @llvm.fshl.i64(i64, i64, i64)",
     "%{0} = call i64 @llvm.fshl.i64(i64 %{1}, i64 %{1}, i64 5)",
     "{0} = {1} << 5 | {1} >> 59"},
};

/// The address of a T: an operand in IR, and an expression in C.
struct Address {
  std::string IR, C;
};

/// What a block may use. A block's own names end with it.
struct Scope {
  std::vector<std::string> Values, Numbers;
  std::vector<Address> Places;
  /// The counter of the innermost loop.
  std::string Round;
};

class Writer {
public:
  Writer(const Flow &Case, StringRef Name)
      : Case(Case), Name(Name), Leaves(listLeaves(Case.Type)) {}

  Twins write() {
    std::string Top = formatv("%T = type {0}\n", spellShape(Case.Type));
    std::string TopC = formatv("typedef {0};\n#define T {1}_T\n",
                               declareInC(Case.Type, Name + "_T"), Name);
    for (StringRef Global : {"g", "h"}) {
      Constant Value = makeConstant(Case.Type, Serial);
      Top += formatv("@{0} = global %T {1}\n", Global, Value.IR);
      TopC += formatv("static T {0}_{1} = {2};\n", Name, Global, Value.C);
    }
    Top += "@seen = global ptr @h\n";
    TopC += formatv("static T *{0}_seen = &{0}_h;\n", Name);
    for (Current = 0; Current != Case.Functions.size(); ++Current) {
      writeFunction();
      Top += std::exchange(IR, "");
      TopC += std::exchange(C, "");
    }
    writeRoot();
    return {Snippet(Top + join(Declarations, "\n"), IR),
            formatv("{0}static void {1}(void) {{\n{2}}\n#undef T\n", TopC, Name,
                    C)};
  }

private:
  template <typename... Ts> void ir(const char *Format, const Ts &...Values) {
    IR += "  " + formatv(false, Format, Values...).str() + "\n";
  }
  template <typename... Ts> void c(const char *Format, const Ts &...Values) {
    C += "  " + formatv(false, Format, Values...).str() + "\n";
  }
  std::string fresh(const char *Stem) { return Stem + utostr(++Names); }
  void label(const std::string &Next) {
    IR += Next + ":\n";
    Label = Next;
  }

  static const std::string &latest(const std::vector<std::string> &Of,
                                   unsigned Back) {
    return Of[Of.size() - 1 - Back % Of.size()];
  }

  /// A local is declared, with a value of its own, when it is first used.
  Address local(const std::string &Local) {
    if (Locals.insert(Local).second) {
      Constant Value = makeConstant(Case.Type, Serial);
      Allocas += formatv("  %{0} = alloca %T\n  store %T {1}, ptr %{0}\n",
                         Local, Value.IR);
      LocalsC += formatv("  T {0} = {1};\n", Local, Value.C);
    }
    return {"%" + Local, "&" + Local};
  }

  Address place(const Scope &In, unsigned Index) {
    constexpr const char *Fixed[] = {"a", "__retval", "b", "a"};
    Index %= std::size(Fixed) + 1 + In.Places.size();
    if (Index < std::size(Fixed))
      return local(Fixed[Index]);
    if (Index > std::size(Fixed))
      return In.Places[Index - std::size(Fixed) - 1];
    std::string Seen = fresh("seen");
    ir("%{0} = load ptr, ptr @seen", Seen);
    c("T *{0} = {1}_seen;", Seen, Name);
    return {"%" + Seen, Seen};
  }

  /// Names an `i1`: true, false, or whether this is a loop's first round.
  std::string condition(const Scope &In, unsigned Choice) {
    std::string Test = fresh("c");
    if (!In.Round.empty() && Choice % 3 == 0) {
      ir("%{0} = icmp eq i32 %{1}, 0", Test, In.Round);
      c("int {0} = {1} == 0;", Test, In.Round);
      return Test;
    }
    Declarations.insert("@truth = external global [2 x i8]");
    ir("%{0}.byte = load i8, ptr getelementptr (i8, ptr @truth, i32 {1})\n"
       "  %{0} = trunc i8 %{0}.byte to i1",
       Test, Choice % 2);
    c("int {0} = truth[{1}];", Test, Choice % 2);
    return Test;
  }

  void observe(const std::string &Number) {
    ir("call void @observe(i64 %{0})", Number);
    c("observe({0});", Number);
  }

  /// Observes a field, which is `%Number.field` in IR and \p InC in C.
  void observeField(const std::string &Number, const Leaf &Field,
                    const std::string &InC) {
    ir(widening(Field.Type).IR, Number);
    c(widening(Field.Type).C, Number, InC);
    observe(Number);
  }

  std::string read(const Address &From, const Leaf &Field) {
    std::string Number = fresh("n");
    ir("%{0}.at = getelementptr %T, ptr {1}, i32 0{2}\n"
       "  %{0}.field = load {3}, ptr %{0}.at",
       Number, From.IR, Field.Offsets, spell(Field.Type));
    observeField(Number, Field, "(*" + From.C + ")" + Field.Path);
    return Number;
  }

  /// Names the latest number, changed and made to fit \p Field.
  std::string narrow(const Scope &In, const Leaf &Field) {
    std::string Narrow = fresh("x");
    std::string Sum = utostr(++Serial);
    ir("%{0}.wide = add i64 {1}, {2}", Narrow, "%" + In.Numbers.back(), Sum);
    ir(narrowing(Field.Type).IR, Narrow);
    c(narrowing(Field.Type).C, Narrow, In.Numbers.back() + " + " + Sum);
    return Narrow;
  }

  void load(const std::string &New, const Address &From) {
    ir("%{0} = load %T, ptr {1}", New, From.IR);
    c("T {0} = *{1};", New, From.C);
  }

  void call(const std::string &New, const Step &S, const Scope &In) {
    Address Shown = place(In, S.Place);
    if (Current == 0)
      return load(New, Shown);
    const std::string &Argument = latest(In.Values, S.OtherValue + 1);
    ir("%{0} = call %T @f{1}(ptr {2}, %T %{3})", New, S.Choice % Current,
       Shown.IR, Argument);
    c("T {0} = {4}_f{1}({2}, {3});", New, S.Choice % Current, Shown.C, Argument,
      Name);
  }

  void leave(const std::string &Value) {
    if (SavesSeen) {
      ir("store ptr %outer, ptr @seen");
      c("{0}_seen = outer;", Name);
    }
    ir("ret %T %{0}", Value);
    c("return {0};", Value);
  }

  void branch(const std::string &New, const Step &S, Scope &In) {
    std::string Test = condition(In, S.Choice);
    ir("br i1 %{0}, label %{1}.then, label %{1}.else", Test, New);
    c("T {0};\n  if ({1})", New, Test);
    SmallVector<std::string, 2> Incoming;
    for (bool Then : {true, false}) {
      label(New + (Then ? ".then" : ".else"));
      c(Then ? "{{" : "else {{");
      std::string Last = block(Then ? S.Body : S.Else, In);
      Incoming.push_back(formatv("[%{0}, %{1}]", Last, Label));
      ir("br label %{0}.end", New);
      c("{0} = {1};\n  }", New, Last);
    }
    label(New + ".end");
    if (S.Does == Op::Phi) {
      ir("%{0} = phi %T {1}", New, join(Incoming, ", "));
      In.Values.push_back(New);
    }
  }

  /// An odd choice carries a value from round to round.
  void loop(const std::string &New, const Step &S, Scope &In) {
    bool Carries = S.Choice % 2;
    unsigned Rounds = S.Choice % 3 + 1;
    std::string Before = Label, First = latest(In.Values, S.Value);
    ir("br label %{0}.head", New);
    label(New + ".head");
    ir("%{0}_i = phi i32 [0, %{1}], [%{0}.next, %{0}.latch]", New, Before);
    c("T {0} = {1};\n  for (int {0}_i = 0; {0}_i < {2}; ++{0}_i) {{", New,
      First, Rounds);
    size_t PhiAt = IR.size();
    if (Carries)
      In.Values.push_back(New);
    ir("%{0}.more = icmp ult i32 %{0}_i, {1}\n"
       "  br i1 %{0}.more, label %{0}.body, label %{0}.end",
       New, Rounds);
    label(New + ".body");
    Scope Inner = In;
    Inner.Round = New + "_i";
    std::string Last = block(S.Body, Inner);
    ir("br label %{0}.latch", New);
    label(New + ".latch");
    ir("%{0}.next = add i32 %{0}_i, 1\n  br label %{0}.head", New);
    c("{0} = {1};\n  }", New, Last);
    label(New + ".end");
    if (Carries)
      IR.insert(PhiAt,
                formatv("  %{0} = phi %T [%{1}, %{2}], [%{3}, %{0}.latch]\n",
                        New, First, Before, Last));
  }

  /// The steps that make a value and have no blocks.
  void makeValue(const std::string &New, const Step &S, const Scope &In) {
    const std::string &Value = latest(In.Values, S.Value);
    const std::string &Other = latest(In.Values, S.OtherValue + 1);
    const Leaf &Field = Leaves[S.Choice % Leaves.size()];
    if (S.Does == Op::Load) {
      load(New, place(In, S.Place));
    } else if (S.Does == Op::Call) {
      call(New, S, In);
    } else if (S.Does == Op::Insert) {
      std::string Part = narrow(In, Field);
      ir("%{0} = insertvalue %T %{1}, {2} %{3}{4}", New, Value,
         spell(Field.Type), Part, Field.Indices);
      c("T {0} = {1};\n  {0}{2} = {3};", New, Value, Field.Path, Part);
    } else if (S.Does == Op::Graft) {
      unsigned Member = S.Choice % Case.Type.Members.size();
      ir("%{0}.part = extractvalue %T %{1}, {3}\n"
         "  %{0} = insertvalue %T %{2}, {4} %{0}.part, {3}",
         New, Value, Other, Member, spellShape(Case.Type.Members[Member]));
      c("T {0} = {2};\n  __builtin_memcpy(&{0}.m{3}, &{1}.m{3}, sizeof "
        "{0}.m{3});",
        New, Value, Other, Member);
    } else if (S.Does == Op::Select) {
      std::string Test = condition(In, S.Choice);
      ir("%{0} = select i1 %{1}, %T %{2}, %T %{3}", New, Test, Value, Other);
      c("T {0} = {1} ? {2} : {3};", New, Test, Value, Other);
    } else {
      ir("%{0} = freeze %T %{1}", New, Value);
      c("T {0} = {1};", New, Value);
    }
  }

  void changeMemory(const std::string &New, const Step &S, const Scope &In) {
    constexpr const char *Size =
        "i64 ptrtoint (ptr getelementptr (%T, ptr null, i32 1) to i64)";
    const std::string &Value = latest(In.Values, S.Value);
    Address To = place(In, S.Place);
    if (S.Does == Op::Write) {
      const Leaf &Field = Leaves[S.Choice % Leaves.size()];
      std::string Part = narrow(In, Field);
      ir("%{0} = getelementptr %T, ptr {1}, i32 0{2}\n  store {3} %{4}, ptr "
         "%{0}",
         New, To.IR, Field.Offsets, spell(Field.Type), Part);
      c("(*{0}){1} = {2};", To.C, Field.Path, Part);
    } else if (S.Does == Op::Move) {
      Address From = place(In, S.OtherPlace);
      Declarations.insert(
          "declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)");
      ir("call void @llvm.memmove.p0.p0.i64(ptr {0}, ptr {1}, {2}, i1 false)",
         To.IR, From.IR, Size);
      c("__builtin_memmove({0}, {1}, sizeof(T));", To.C, From.C);
    } else if (S.Does == Op::Fill) {
      Declarations.insert("declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)");
      ir("call void @llvm.memset.p0.i64(ptr {0}, i8 17, {1}, i1 false)", To.IR,
         Size);
      c("__builtin_memset({0}, 17, sizeof(T));", To.C);
    } else if (S.Does == Op::PackedStore) {
      Allocas += formatv("  %{0} = alloca <{{i8, %T}>, align 16\n", New);
      ir("%{0}.at = getelementptr i8, ptr %{0}, i32 1\n"
         "  store %T %{1}, ptr %{0}.at, align 1\n"
         "  %{0}.back = load %T, ptr %{0}.at, align 1\n"
         "  store %T %{0}.back, ptr {2}",
         New, Value, To.IR);
      c("*{0} = {1};", To.C, Value);
    } else {
      ir("store {0}%T %{1}, ptr {2}",
         S.Does == Op::VolatileStore ? "volatile " : "", Value, To.IR);
      c("*{0} = {1};", To.C, Value);
    }
  }

  std::string makeNumber(const Step &S, const Scope &In) {
    const Leaf &Field = Leaves[S.Choice % Leaves.size()];
    if (S.Does == Op::Read)
      return read(place(In, S.Place), Field);
    std::string Number = fresh("n");
    if (S.Does == Op::Extract) {
      const std::string &Value = latest(In.Values, S.Value);
      ir("%{0}.field = extractvalue %T %{1}{2}", Number, Value, Field.Indices);
      observeField(Number, Field, Value + Field.Path);
      return Number;
    }
    const auto &Intrinsic = Intrinsics[S.Choice % std::size(Intrinsics)];
    Declarations.insert(Intrinsic.Declaration);
    ir(Intrinsic.IR, Number, In.Numbers.back());
    c("u64 {0};", Number);
    c((Intrinsic.C + std::string(";")).c_str(), Number, In.Numbers.back());
    observe(Number);
    return Number;
  }

  Address makePlace(const std::string &New, const Step &S, const Scope &In) {
    if (S.Does == Op::Initialise) {
      call(New + "_first", S, In);
      Allocas += formatv("  %{0} = alloca %T\n", New);
      ir("store %T %{0}_first, ptr %{0}, !abi.init !{{}", New);
      c("T {0} = {0}_first;", New);
      return {"%" + New, "&" + New};
    }
    Address First = place(In, S.Place), Second = place(In, S.OtherPlace);
    std::string Test = condition(In, S.Choice);
    ir("%{0} = select i1 %{1}, ptr {2}, ptr {3}", New, Test, First.IR,
       Second.IR);
    c("T *{0} = {1} ? {2} : {3};", New, Test, First.C, Second.C);
    return {"%" + New, New};
  }

  /// Returns the latest value. `seen` is restored after an inner block, since
  /// the place that escaped may end with it.
  std::string block(const std::vector<Step> &Steps, Scope In,
                    bool IsBody = false) {
    std::string Saved;
    for (const Step &S : Steps) {
      std::string New = fresh("v");
      if (S.Does <= Op::Freeze) {
        makeValue(New, S, In);
        In.Values.push_back(New);
      } else if (S.Does <= Op::Phi) {
        branch(New, S, In);
      } else if (S.Does == Op::Loop) {
        loop(New, S, In);
      } else if (S.Does <= Op::Fill) {
        changeMemory(New, S, In);
      } else if (S.Does <= Op::Intrinsic) {
        In.Numbers.push_back(makeNumber(S, In));
      } else if (S.Does <= Op::Pick) {
        In.Places.push_back(makePlace(New, S, In));
      } else if (S.Does == Op::Escape) {
        if (Saved.empty() && !IsBody) {
          Saved = New;
          ir("%{0} = load ptr, ptr @seen", Saved);
          c("T *{0} = {1}_seen;", Saved, Name);
        }
        Address Shown = place(In, S.Place);
        ir("store ptr {0}, ptr @seen", Shown.IR);
        c("{0}_seen = {1};", Name, Shown.C);
      } else {
        if (S.Does == Op::ReturnSlot)
          load(New, local("__retval"));
        else
          New = latest(In.Values, S.Value);
        if (IsBody)
          return New;
        leave(New);
        label(fresh("dead"));
      }
    }
    if (!Saved.empty()) {
      ir("store ptr %{0}, ptr @seen", Saved);
      c("{0}_seen = {1};", Name, Saved);
    }
    return In.Values.back();
  }

  void writeFunction() {
    Locals.clear();
    Allocas = LocalsC = "";
    Names = 0;
    Label = "entry";
    const std::vector<Step> &Steps = Case.Functions[Current];
    SavesSeen = is_contained(featuresOf({{}, {Steps}}), spell(Op::Escape));
    if (SavesSeen) {
      ir("%outer = load ptr, ptr @seen");
      c("T *outer = {0}_seen;", Name);
    }
    Scope Start{
        {"v"}, {"n"}, {{"%p", "p"}, {"@g", "&" + Name + "_g"}, {"%p", "p"}}};
    leave(block(Steps, Start, /*IsBody=*/true));
    // Every other function stays a call when optimising.
    IR = formatv("define %T @f{0}(ptr %p, %T %v) {1}{{\nentry:\n{2}"
                 "  %n = add i64 0, {3}\n{4}}\n",
                 Current, Current % 2 ? "" : "noinline ", Allocas, Current, IR);
    C = formatv("static T {0}_f{1}(T *p, T v) {{\n{2}  u64 n = {1};\n{3}}\n",
                Name, Current, LocalsC, C);
  }

  void writeRoot() {
    Declarations.insert("declare void @observe(i64)");
    Constant Argument = makeConstant(Case.Type, Serial);
    ir("%result = call %T @f{0}(ptr @g, %T {1})", Current - 1, Argument.IR);
    c("T result = {0}_f{1}(&{0}_g, (T){2});", Name, Current - 1, Argument.C);
    for (const Leaf &Field : Leaves) {
      std::string Number = fresh("n");
      ir("%{0}.field = extractvalue %T %result{1}", Number, Field.Indices);
      observeField(Number, Field, "result" + Field.Path);
    }
    for (const char *Global : {"g", "h"})
      for (const Leaf &Field : Leaves)
        read({std::string("@") + Global, "&" + Name + "_" + Global}, Field);
    ir("ret void");
  }

  const Flow &Case;
  std::string Name;
  std::vector<Leaf> Leaves;
  SetVector<StringRef> Declarations;
  /// Makes every number in the case differ.
  unsigned Serial = 0;

  // Of the function being written.
  size_t Current = 0;
  std::string IR, C, Allocas, LocalsC, Label;
  std::set<std::string> Locals;
  unsigned Names = 0;
  bool SavesSeen = false;
};

} // namespace

Twins emitTwins(const Flow &Case, StringRef Name) {
  return Writer(Case, Name).write();
}

} // namespace abismith::ir
