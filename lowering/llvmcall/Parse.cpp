#include "lowering/llvmcall/Parse.h"

#include "lowering/Failure.h"
#include "lowering/Nesting.h"
#include "lowering/ValueForm.h"
#include "lowering/llvmcall/Declarations.h"

#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace abismith {

static constexpr StringLiteral EntryName = "llvmcall.entry";

/// The offset of the parenthesis that opens the parameters of \p Type.
static std::optional<size_t> findParameters(StringRef Type) {
  Type = Type.rtrim();
  unsigned Depth = 0;
  for (size_t At = Type.ends_with(")") ? Type.size() : 0; At-- > 1;) {
    Depth += Type[At] == ')';
    if (Type[At] == '(' && --Depth == 0)
      return At;
  }
  return std::nullopt;
}

static Expected<SourceText> assemble(const CallType &Type,
                                     const Snippet &Code) {
  std::optional<size_t> Parameters = findParameters(Type.Text);
  if (!Parameters)
    return failure("'{0}' is not a function type, such as 'double(i32, ptr)'",
                   Type.Text);
  SourceText Text;
  Text.append("definitions", Type.Definitions);
  Text.append(Code.EntryName ? "module" : "declarations", Code.Declarations);
  Text.glue(Code.EntryName ? "\ndeclare " : "\ndefine ");
  Text.append("type", Type.Text, 0, *Parameters);
  Text.glue(" @" + EntryName);
  Text.append("type", Type.Text, *Parameters);
  if (!Code.EntryName) {
    Text.glue(" {\n");
    Text.append("body", Code.Body);
    Text.glue("\n}");
  }
  if (std::optional<size_t> At =
          findExcessNesting(Text.text(), Syntax::IR, MaxTypeDepth))
    return Text.errorAt(
        *At, formatv("brackets are nested more than {0} deep", MaxTypeDepth));
  return Text;
}

/// \p V as a value of the type \p To, which has the same layout.
static Value *reinterpret(IRBuilder<> &Builder, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  Value *Slot = Builder.CreateAlloca(To);
  Builder.CreateStore(V, Slot);
  return Builder.CreateLoad(To, Slot);
}

void forward(Function &From, Function &To) {
  IRBuilder<> Builder(BasicBlock::Create(From.getContext(), "", &From));
  SmallVector<Value *> Arguments;
  for (auto [Given, Taken] : zip(From.args(), To.args()))
    Arguments.push_back(reinterpret(Builder, &Given, Taken.getType()));
  CallInst *Call = Builder.CreateCall(&To, Arguments);
  Call->setCallingConv(To.getCallingConv());
  Call->setAttributes(To.getAttributes().removeFnAttributes(To.getContext()));
  if (!isValueForm(To))
    markLowered(*Call);
  if (Call->getType()->isVoidTy())
    Builder.CreateRetVoid();
  else
    Builder.CreateRet(reinterpret(Builder, Call, From.getReturnType()));
}

namespace {

class Parser {
public:
  Parser(ParsedSnippet &Out, const Module &Like) : Out(Out), Like(Like) {}

  Error run(const Snippet &Code) {
    for (auto Step :
         {&Parser::parse, &Parser::checkTypes, &Parser::mergeRepeats,
          &Parser::verify, &Parser::checkCalls, &Parser::isolate})
      if (Error Failed = (this->*Step)())
        return Failed;
    return Code.EntryName ? callEntry(*Code.EntryName) : Error::success();
  }

private:
  Error parse() {
    StringRef Text = Out.Text.text();
    Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), {});
    Out.IR = std::make_unique<Module>("snippet", Like.getContext());
    SMDiagnostic Problem;
    auto UseOurLayout = [&](StringRef, StringRef) {
      return Like.getDataLayoutStr();
    };
    if (LLParser(Text, Sources, Problem, Out.IR.get(), nullptr,
                 Like.getContext(), &Slots, &Positions)
            .Run(/*UpgradeDebugInfo=*/false, UseOurLayout))
      return Out.Text.errorAt(getOffset(Problem.getLoc()),
                              Problem.getMessage());

    const Triple &Theirs = Out.IR->getTargetTriple();
    const Triple &Ours = Like.getTargetTriple();
    if (!Theirs.empty() && !Ours.empty() && Theirs.getArch() != Ours.getArch())
      return failure("the snippet is for {0}, not {1}", Theirs.str(),
                     Ours.str());
    Out.IR->setTargetTriple(Ours);
    Out.Entry = Out.IR->getFunction(EntryName);
    if (!Out.Entry)
      return Out.Text.errorAt(Text.size(), "unterminated comment or string");
    StripDebugInfo(*Out.IR);
    for (NamedMDNode &Node : make_early_inc_range(Out.IR->named_metadata()))
      Node.eraseFromParent();
    return Error::success();
  }

  Error checkTypes() {
    NameEraser Names;
    for (const auto &[Name, T] : Slots.NamedTypes)
      if (!Names.erase(T))
        return Out.Text.errorAt(
            Out.Names.Offsets.lookup(("%" + Name).str()),
            formatv("%{0} is nested more than {1} deep", Name, MaxTypeDepth));
    return Error::success();
  }

  /// What is wrong with the repeat \p Again of the type or symbol \p First.
  std::string compare(StringRef Again, StringRef First) {
    if (Again.consume_front("%")) {
      bool Same = areSameType(Slots.NamedTypes.lookup(Again),
                              Slots.NamedTypes.lookup(First.drop_front()));
      return Same ? "" : ("this " + First + " conflicts with the one").str();
    }
    GlobalValue *Repeat = Out.IR->getNamedValue(Again.drop_front());
    GlobalValue *Kept = Out.IR->getNamedValue(First.drop_front());
    // The parser renames or removes the declaration of an outdated intrinsic.
    std::string Conflict = Kept && !areCompatible(*Kept, *Repeat)
                               ? describeConflict(*Kept, *Repeat)
                               : "";
    if (Repeat->use_empty())
      Repeat->eraseFromParent();
    return Conflict;
  }

  Error mergeRepeats() {
    const StringMap<size_t> &Offsets = Out.Names.Offsets;
    for (const auto &[Again, First] : Out.Names.Repeats)
      if (std::string Conflict = compare(Again, First); !Conflict.empty())
        return Out.Text.errorAt(Offsets.lookup(Again),
                                Conflict + " at " +
                                    Out.Text.locate(Offsets.lookup(First)));
    return Error::success();
  }

  /// The verifier prints its complaint, then the instructions or the intrinsic
  /// concerned.
  Error verify() {
    std::string Report;
    raw_string_ostream OS(Report);
    for (Function &F : *Out.IR) {
      if (!verifyFunction(F, &OS))
        continue;
      auto [Complaint, Evidence] = StringRef(Report).split('\n');
      StringMap<Instruction *> ByText;
      ModuleSlotTracker Numbers(Out.IR.get());
      for (Instruction &I : instructions(F)) {
        std::string Line;
        raw_string_ostream LineOS(Line);
        I.print(LineOS, Numbers);
        ByText.try_emplace(StringRef(Line).split('\n').first, &I);
        if (auto *Call = dyn_cast<IntrinsicInst>(&I))
          ByText.try_emplace(
              ("ptr @" + Call->getCalledFunction()->getName()).str(), &I);
      }
      Instruction *Culprit = nullptr;
      for (StringRef Line : split(Evidence, '\n'))
        if (Instruction *Named = ByText.lookup(Line))
          Culprit = Named;
        else if (Culprit)
          break;
      return Culprit ? errorAt(*Culprit, Complaint) : Out.errorAt(F, Complaint);
    }
    if (verifyModule(*Out.IR, &OS))
      return failure("invalid IR: {0}", StringRef(Report).rtrim());
    return Error::success();
  }

  /// Such a call is valid IR, but its behaviour is undefined.
  Error checkCalls() {
    for (Function &F : *Out.IR)
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallBase>(U);
            Call && Call->getCalledOperand() == &F) {
          if (!areSameType(Call->getFunctionType(), F.getFunctionType()))
            return errorAt(*Call, formatv("@{0} is called as {1}, but is {2}",
                                          F.getName(), *Call->getFunctionType(),
                                          *F.getFunctionType()));
          if (Call->getCallingConv() != F.getCallingConv())
            return errorAt(*Call, "@" + F.getName() +
                                      " has another calling convention");
        }
    return Error::success();
  }

  Error isolate() {
    for (GlobalValue &Global : Out.IR->global_values()) {
      if (Global.hasAppendingLinkage())
        return Out.errorAt(Global,
                           "a snippet cannot have @" + Global.getName());
      if (!Global.isDeclaration() && &Global != Out.Entry)
        makePrivate(Global);
    }
    return Error::success();
  }

  Error callEntry(StringRef Name) {
    Name.consume_front("@");
    Function *F = Out.IR->getFunction(Name);
    if (!F || F == Out.Entry)
      return failure("the module has no function @{0}", Name);
    if (!Out.Entry->isDeclaration())
      return Out.errorAt(*Out.Entry, "the name @" + EntryName + " is reserved");
    if (F->isDeclaration())
      return Out.errorAt(*F, "the entry @" + Name + " is only declared");
    if (F->isVarArg() ||
        !areSameType(F->getFunctionType(), Out.Entry->getFunctionType()))
      return Out.errorAt(*F, formatv("the entry @{0} is {1}, not {2}", Name,
                                     *F->getFunctionType(),
                                     *Out.Entry->getFunctionType()));
    forward(*Out.Entry, *F);
    return Error::success();
  }

  size_t getOffset(SMLoc At) const {
    return At.isValid() ? At.getPointer() - Out.Text.text().data() : 0;
  }

  Error errorAt(const Instruction &I, const Twine &Message) {
    std::optional<FileLocRange> Range = Positions.getInstructionLocation(&I);
    if (!Range)
      return Out.errorAt(*I.getFunction(), Message);
    return Out.Text.errorAt(
        getOffset(Sources.FindLocForLineAndColumn(1, Range->Start.Line + 1,
                                                  Range->Start.Col + 1)),
        Message);
  }

  ParsedSnippet &Out;
  const Module &Like;
  SourceMgr Sources;
  SlotMapping Slots;
  AsmParserContext Positions;
};

} // namespace

Expected<ParsedSnippet> parseSnippet(const CallType &Type, const Snippet &Code,
                                     const Module &Like) {
  ParsedSnippet Out;
  if (Error Failed = assemble(Type, Code).moveInto(Out.Text))
    return Failed;
  // The parser looks values up by name.
  LLVMContext &Context = Like.getContext();
  bool Discards = Context.shouldDiscardValueNames();
  Context.setDiscardValueNames(false);
  Out.Names = renameRepeats(Out.Text, Context);
  Error Failed = Parser(Out, Like).run(Code);
  Context.setDiscardValueNames(Discards);
  if (Failed)
    return Failed;
  return Out;
}

} // namespace abismith
