// The mutations of a module: LLVM's FuzzMutate, and ours for value form.
#pragma once

#include "fuzz/generate/Random.h"

namespace llvm {
class Module;
} // namespace llvm

namespace abismith {

class Editor;

/// Applies one strategy to the valid module \p M, which may leave it invalid.
/// A module that \p IsFull only loses code.
void mutateModule(llvm::Module &M, Random &R, bool IsFull);

// Code.cpp
void addFunction(Editor &E);
void addCall(Editor &E);
void addMustTailCall(Editor &E);
void makeInvoke(Editor &E);
void addAggregateOperation(Editor &E);
void addDiamond(Editor &E);
void addLoop(Editor &E);
void addCopy(Editor &E);
void addLifetime(Editor &E);
void removeFunction(Editor &E);

// Marks.cpp
void markAccess(Editor &E);
void addAttribute(Editor &E);
void describeSignature(Editor &E);
void damageSignature(Editor &E);
void changeTarget(Editor &E);

} // namespace abismith
