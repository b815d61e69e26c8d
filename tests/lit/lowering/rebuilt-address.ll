; A parameter is stored, first thing, through a later one that has to be rebuilt
; from what was passed.
; RUN: %opt -passes=abi-lower -S %s | FileCheck %s

target triple = "x86_64-linux-gnu"

%Pair = type { i64, i64 }

; CHECK-LABEL: define void @from_register(i64 %pair.coerce0, i64 %pair.coerce1, double
; CHECK: [[TO:%.*]] = load ptr
; CHECK: store i64 %pair.coerce0, ptr [[TO]]
define void @from_register(%Pair %pair, ptr %to) !abi.sig !0 {
  store %Pair %pair, ptr %to
  ret void
}

!0 = !{!"void", !1, !4, i64 16}
!1 = !{!"record", i64 16, i64 8, !2, !3}
!2 = !{!"field", i64 0, !"i64"}
!3 = !{!"field", i64 8, !"i64"}
!4 = !{!"float", i64 8, i64 8}
