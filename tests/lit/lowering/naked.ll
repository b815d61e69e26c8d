; RUN: %exits 2 abismith lower %s 2>&1 | FileCheck %s
; CHECK: cannot lower 'bare': a naked function cannot use a hidden pointer

define [4 x i64] @bare() naked {
  ret [4 x i64] [i64 1, i64 2, i64 3, i64 4]
}
