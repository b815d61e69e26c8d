#include "fuzz/csmith/Csmith.h"

#include "oracle/support/Errors.h"
#include "oracle/support/Process.h"

#include "llvm/Support/Program.h"

using namespace llvm;

namespace abismith {

/// Csmith makes a function when an expression needs a value of some type, so
/// many aggregate types and many assignments of them give many functions that
/// return one. The list of statements is cumulative. Operators that can
/// overflow are left out, which spares the programs Csmith's library of guards.
static constexpr StringLiteral Probabilities =
    "more_struct_union_type_prob=80\n"
    "struct_as_ltype_prob=90\n"
    "float_as_ltype_prob=0\n"
    "bitfields_creation_prob=15\n"
    "regular_volatile_prob=5\n"
    "field_volatile_prob=2\n"
    "field_const_prob=2\n"
    "[statement_prob,statement_block_prob=0,statement_ifelse_prob=8,"
    "statement_for_prob=14,statement_return_prob=17,statement_continue_prob=18,"
    "statement_break_prob=19,statement_goto_prob=20,statement_arrayop_prob=22,"
    "statement_assign_prob=100]\n"
    "(assign_unary_ops_prob,unary_plus_prob=1,unary_minus_prob=0,"
    "unary_not_prob=1,unary_bit_not_prob=1)\n"
    "(assign_binary_ops_prob,binary_add_prob=0,binary_sub_prob=0,"
    "binary_mul_prob=0,binary_div_prob=0,binary_mod_prob=0,binary_gt_prob=1,"
    "binary_lt_prob=1,binary_ge_prob=0,binary_le_prob=0,binary_eq_prob=0,"
    "binary_ne_prob=1,binary_and_prob=1,binary_or_prob=1,binary_bit_xor_prob=1,"
    "binary_bit_and_prob=1,binary_bit_or_prob=1,binary_bit_rshift_prob=0,"
    "binary_bit_lshift_prob=0)\n";

/// A program has pointers or packed structs, since Csmith would point at
/// misaligned members. `--no-pointers` alone does not keep pointers out.
static constexpr StringLiteral WithPointers = "pointer_as_ltype_prob=10\n";
static constexpr StringLiteral WithoutPointers =
    "pointer_as_ltype_prob=0\nselect_deref_pointer_prob=0\n";

/// Only plain assignments can be of an aggregate. A pointer to a member of a
/// union would break the aliasing rules.
static constexpr StringLiteral FixedOptions =
    "csmith --concise --no-argc "
    "--no-hash-value-printf --no-safe-math --no-compound-assignment "
    "--take-no-union-field-addr --max-funcs 6 --max-block-size 3 "
    "--max-block-depth 2 --max-expr-complexity 3 --max-array-dim 1 "
    "--max-array-len-per-dim 3";

Expected<Csmith> Csmith::create(const Triple &Target) {
  if (!sys::findProgramByName("csmith"))
    return harnessError("cannot find csmith. Install it with: sudo apt-get "
                        "install csmith");
  Expected<ScratchFolder> Home = ScratchFolder::create();
  if (!Home)
    return Home.takeError();
  std::string Platform = formatv("integer size = 4\npointer size = {0}\n",
                                 Target.getArchPointerBitWidth() / 8);
  const std::pair<StringRef, std::string> Files[] = {
      {"platform.info", Platform},
      {"pointers", (Probabilities + WithPointers).str()},
      {"packed", (Probabilities + WithoutPointers).str()}};
  for (const auto &[Name, Text] : Files)
    if (Error Problem = writeFile(*Home / Name, Text))
      return Problem;
  // On the x87, a compiler may keep more precision than a float has.
  return Csmith(std::move(*Home), Target.getArch() != Triple::x86);
}

Expected<std::optional<std::string>> Csmith::generate(Random &R) const {
  std::vector<std::string> Words = splitCommand(FixedOptions);
  append_values(Words, "--seed", utostr(R.next() >> 32));
  // Few fields keep a struct in registers, and many send it through memory.
  constexpr unsigned FieldLimits[] = {2, 4, 6, 10};
  append_values(Words, "--max-struct-fields", utostr(R.oneOf(FieldLimits)));
  if (R.chance(30))
    append_values(Words, "--probability-configuration", "packed",
                  "--no-pointers");
  else
    append_values(Words, "--probability-configuration", "pointers",
                  "--no-packed-struct");
  if (R.chance(50))
    Words.emplace_back("--no-unions");
  if (R.chance(50) && ExactFloats)
    append_values(Words, "--float", "--strict-float");

  Expected<Exit> End = execute({Words, {.CpuSeconds = 5}, "", Home.path()});
  if (!End)
    return End.takeError();
  if (End->How != Exit::Exited)
    return std::nullopt;
  if (!End->succeeded())
    return harnessError("csmith ended with {0}: {1}{2}", End->describe(),
                        StringRef(End->Output).take_front(200), End->Errors);
  return std::move(End->Output);
}

} // namespace abismith
