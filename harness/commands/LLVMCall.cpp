// abismith llvmcall: runs a piece of IR, or adds it to a module.

#include "harness/commands/Command.h"
#include "harness/llvmcall/Values.h"
#include "lowering/llvmcall/JIT.h"
#include "lowering/llvmcall/Parse.h"
#include "oracle/frontend/ReadIR.h"
#include "oracle/support/Errors.h"
#include "oracle/support/Files.h"
#include "oracle/support/Process.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace abismith {

/// A function `void(ptr)` that stores there the result of \p F at \p Values.
static Expected<Function *> addDriver(Function &F,
                                      ArrayRef<std::string> Values) {
  if (Values.size() != F.arg_size())
    return inputError("the type takes {0} value{1}, but got {2}", F.arg_size(),
                      F.arg_size() == 1 ? "" : "s", Values.size());
  SmallVector<Value *> Arguments;
  for (const Argument &Arg : F.args()) {
    if (Error Unfit = checkPrintable(Arg.getType()))
      return Unfit;
    Expected<Constant *> Value =
        parseValue(Values[Arg.getArgNo()], Arg.getType());
    if (!Value)
      return inputError("the value of %{0}: {1}", Arg.getArgNo(),
                        toString(Value.takeError()));
    Arguments.push_back(*Value);
  }

  IRBuilder<> Builder(F.getContext());
  Function *Driver = Function::Create(
      FunctionType::get(Builder.getVoidTy(), Builder.getPtrTy(), false),
      Function::ExternalLinkage, "", F.getParent());
  Builder.SetInsertPoint(BasicBlock::Create(F.getContext(), "", Driver));
  CallInst *Call = Builder.CreateCall(&F, Arguments);
  Call->setAttributes(F.getAttributes());
  Call->setCallingConv(F.getCallingConv());
  if (!Call->getType()->isVoidTy()) {
    if (Error Unfit = checkPrintable(Call->getType()))
      return Unfit;
    Builder.CreateAlignedStore(Call, Driver->getArg(0), Align(1));
  }
  Builder.CreateRetVoid();
  return Driver;
}

namespace {

class LLVMCallCommand : public Command {
public:
  void declare(Arguments &Args) override {
    Args.option("--type", Type.Text, "TYPE",
                "The function's type, such as 'double(double)'");
    Args.option("--decls", Declarations, "IR",
                "Declarations, types and helpers for the body");
    Args.option("--body", Body, "IR",
                "The instructions; the arguments are %0, %1, ...");
    Args.option("--module", ModulePath, "FILE",
                "A module to run in place of a body");
    Args.option("--entry", EntryName, "NAME",
                "The function of --module to run");
    Args.option("--add-to", Destination, "FILE",
                "Print this module with the function added; run nothing");
    Args.rest("VALUE", Values,
              "One for each argument: 2.5, -1, true, null, '{1, [2, 3]}'");
  }

  Expected<ExitStatus> run() override {
    append_range(Values, CompilerFlags);
    Expected<Snippet> Code = getSnippet();
    if (!Code)
      return Code.takeError();

    // The user's code may crash or hang, and so may LLVM on it.
    Expected<Exit> Ended = isolate([&](raw_ostream &Reply) {
      Error Failed = Destination.empty() ? call(*Code) : add(*Code);
      Reply << toString(std::move(Failed));
      outs().flush();
      return 0;
    });
    if (!Ended)
      return Ended.takeError();
    outs() << Ended->Output;
    errs() << Ended->Errors;
    if (!Ended->succeeded())
      return inputError("the snippet did not return: {0}", Ended->describe());
    if (!Ended->Reply.empty())
      return inputError("{0}", Ended->Reply);
    return ExitStatus::Clean;
  }

private:
  Expected<Snippet> getSnippet() const {
    if (Type.Text.empty())
      return inputError("--type is required");
    if (!Destination.empty() && !Values.empty())
      return inputError("--add-to runs nothing, so it takes no values");
    if (!Body.empty() && ModulePath.empty() && EntryName.empty())
      return Snippet(Declarations, Body);
    if (ModulePath.empty() || EntryName.empty() || !Body.empty() ||
        !Declarations.empty())
      return inputError("give either --body, or --module and --entry");
    Expected<std::string> Text = readText(ModulePath);
    if (!Text)
      return Text.takeError();
    return Snippet(*Text, EntryPoint{EntryName});
  }

  Error add(const Snippet &Code) const {
    Program Input{.Name = Destination, .Lang = Language::IR};
    if (Error Failed = readText(Destination).moveInto(Input.Text))
      return Failed;
    LLVMContext Context;
    Expected<std::unique_ptr<Module>> M = readIR(Input, Triple(), Context);
    if (!M)
      return M.takeError();
    if (Expected<Function *> Added = addSnippet(**M, Type, Code); !Added)
      return Added.takeError();
    outs() << **M;
    return Error::success();
  }

  Error call(const Snippet &Code) const {
    LLVMContext Context;
    Expected<ParsedSnippet> Parsed = parseForHost(Type, Code, Context);
    if (!Parsed)
      return Parsed.takeError();
    Function &F = *Parsed->Entry;
    llvm::Type *Result = F.getReturnType();
    bool Signed = !F.hasRetAttribute(Attribute::ZExt);
    Expected<Function *> Driver = addDriver(F, Values);
    if (!Driver)
      return Driver.takeError();
    Expected<MachineCode> Machine = compileFunction(**Driver);
    if (!Machine)
      return Machine.takeError();

    const DataLayout &Layout = Parsed->IR->getDataLayout();
    std::vector<uint8_t> Bytes(
        Result->isVoidTy() ? 0 : uint64_t(Layout.getTypeAllocSize(Result)));
    Machine->as<void(void *)>()(Bytes.data());
    fflush(stdout);
    if (!Result->isVoidTy()) {
      printValue(outs(), Result, Bytes.data(), Layout, Signed);
      outs() << '\n';
    }
    return Error::success();
  }

  CallType Type;
  std::string Declarations, Body, ModulePath, EntryName, Destination;
  std::vector<std::string> Values;
};

} // namespace

std::unique_ptr<Command> makeLLVMCallCommand() {
  return std::make_unique<LLVMCallCommand>();
}

} // namespace abismith
