// A function's control flow, numbered so that most questions about order take
// constant time, and a search along its paths for the others.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <limits>
#include <optional>
#include <vector>

namespace llvm {
class BasicBlock;
class ConstantInt;
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace abismith {

class CopyRules;

/// The number of a reachable instruction. Only a loop's back edge leads to a
/// lower one, and the instructions of a loop nest are consecutive.
using Position = unsigned;
inline constexpr Position Nowhere = std::numeric_limits<Position>::max();

/// The first key of the map \p Events after \p At.
Position nextIn(const auto &Events, Position At) {
  auto Next = Events.upper_bound(At);
  return Next == Events.end() ? Nowhere : Next->first;
}

/// Whether \p V is an alloca that is only ever loaded and stored by name.
bool isPlainVariable(const llvm::Value &V);

class Flow {
public:
  Flow(llvm::Function &F, const CopyRules &Rules);

  Position size() const { return Numbered.size(); }
  llvm::Instruction &at(Position P) const { return *Numbered[P].first; }
  bool isReachable(const llvm::BasicBlock &BB) const {
    return BlockIndex.contains(&BB);
  }

  /// No path from \p P leads to a lower position than this.
  Position earliestAfter(Position P) const;
  /// No path to \p P comes from a higher position than this.
  Position latestBefore(Position P) const;
  bool inLoop(Position P) const { return blockAt(P).InLoop; }

  /// Whether \p To follows \p From with no branch or join between them, though
  /// perhaps with an `invoke`.
  bool isStraight(Position From, Position To) const {
    return From <= To && blockAt(From).Run == blockAt(To).Run;
  }
  /// The instructions from \p From up to, but without, \p To, which are
  /// straight. Empty if the allowance runs out.
  llvm::SmallVector<llvm::Instruction *> between(Position From, Position To);
  bool isInRunOf(const llvm::BasicBlock &BB, Position P) const {
    return isReachable(BB) && Blocks[BlockIndex.at(&BB)].Run == blockAt(P).Run;
  }

  /// Searches are paid for from one allowance, which grows with the function
  /// and with each copy examined. That keeps their total linear.
  void allowForCopy() { Allowance += StepsPerCopy; }
  /// Takes \p Steps from the allowance, unless it has fewer left.
  bool spend(size_t Steps);

private:
  friend class PathSearch;

  static constexpr size_t StepsPerFunction = 32768;
  static constexpr size_t StepsPerInstruction = 4;
  static constexpr size_t StepsPerCopy = 48;

  /// A variable that some `switch` tests, and its value if that is known. Clang
  /// routes every exit from a scope through such a switch.
  using Selector = std::pair<const llvm::Value *, const llvm::ConstantInt *>;

  struct Block {
    llvm::BasicBlock *IR;
    /// The positions of this block, and of the loop nest around it.
    Position Begin, End, NestBegin, NestEnd;
    /// The first block of the straight run that this one belongs to.
    unsigned Run;
    bool InLoop;
    /// The variable that the block ends by switching on.
    const llvm::Value *Tests = nullptr;
    std::optional<Selector> Sets;
  };

  void orderBlocks(llvm::Function &F);
  void findSelectors();
  const Block &blockAt(Position P) const { return Blocks[Numbered[P].second]; }

  const CopyRules &Rules;
  llvm::SmallVector<Block, 4> Blocks;
  llvm::SmallDenseMap<const llvm::BasicBlock *, unsigned, 8> BlockIndex;
  /// Each instruction, with the index of its block.
  std::vector<std::pair<llvm::Instruction *, unsigned>> Numbered;
  size_t Allowance = StepsPerFunction;
};

/// Carries a set of flags forward along every path, visiting only the positions
/// that its user asks for. Where paths join, their flags are united.
class PathSearch {
public:
  struct Point {
    Position At;
    unsigned Flags;
    Flow::Selector Known = {};
  };

  enum Edges { All, ForwardOnly };

  explicit PathSearch(Flow &Paths, Edges Followed = All);

  void start(Position At, unsigned Flags = 0) { push({At, Flags}); }

  /// A point that has not been seen with these flags; none when the search is
  /// over or has given up.
  std::optional<Point> next();

  /// Goes on from \p From to \p Wanted if that is later in the same block, and
  /// otherwise to the start of each block that can follow.
  void advance(const Point &From, Position Wanted);

  /// Whether the allowance ran out, so that the search proves nothing.
  bool gaveUp() const { return GaveUp; }

private:
  void push(const Point &Next);

  Flow &Paths;
  bool FollowsLoops;
  bool GaveUp = false;
  llvm::SmallVector<Point, 16> Pending;
  llvm::SmallDenseMap<std::pair<Position, Flow::Selector>, unsigned, 16> Seen;
};

} // namespace abismith
