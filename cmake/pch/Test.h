// Precompiled for the unit tests.
#include "LLVM.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
