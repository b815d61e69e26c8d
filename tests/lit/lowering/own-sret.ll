; An sret parameter of the input is refused where lowering would leave two, or
; would move it past the second place.
; RUN: split-file %s %t
; RUN: not %opt -passes=abi-lower -disable-output %t/second.ll 2>&1 | FileCheck %s
; RUN: not %opt -passes=abi-lower -disable-output %t/third.ll 2>&1 | FileCheck %s
; CHECK: cannot lower 'f': an sret parameter cannot follow

;--- second.ll
target triple = "x86_64-linux-gnu"
define void @f(ptr %callee, ptr %p) {
  call { i64, i64, i64 } %callee(ptr sret(i64) %p)
  ret void
}

;--- third.ll
target triple = "x86_64-linux-gnu"
declare void @f({ i64, i64 }, ptr sret(i64))
