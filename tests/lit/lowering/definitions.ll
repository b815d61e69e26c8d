; RUN: %opt -passes=abi-lower -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %opt -passes='abi-lower<copy>' -S %s | FileCheck %s --check-prefix=COPY

; Lowering twice changes nothing.
; RUN: %opt -passes=abi-lower -S < %t.ll | tail -n +2 | diff - <(tail -n +2 %t.ll)

target triple = "x86_64-linux-gnu"

%Str = type { ptr, i64, [16 x i8] }
%Ints = type { [5 x i32] }
%Three = type { i32, i32, i32 }
%Huge = type { [1048576 x i8] }

$kept = comdat any
; CHECK: @target = constant ptr blockaddress(@kept, %label)
@target = constant ptr blockaddress(@kept, %label)
; CHECK: @table = constant [2 x ptr] [ptr @kept, ptr @huge]
@table = constant [2 x ptr] [ptr @kept, ptr @huge]
; CHECK: @other = alias {{.*}} ptr @kept
@other = alias %Three (), ptr @kept

declare void @use(ptr)
declare i32 @personality(...)

; CHECK-LABEL: define void @returns(ptr dead_on_unwind noalias writable sret(%Str) align 8 %agg.result, i1 zeroext %c)
; CHECK-NEXT: call void @use(ptr %agg.result)
; CHECK-NOT: {{memcpy|lifetime}}
; CHECK: }
; COPY-LABEL: @returns(
; COPY-COUNT-2: memcpy{{.*}}(ptr align 8 %agg.result, {{.*}} i64 32
define %Str @returns(i1 %c) {
  %r = alloca %Str
  call void @llvm.lifetime.start(ptr %r)
  call void @use(ptr %r)
  br i1 %c, label %one, label %two
one:
  %a = load %Str, ptr %r
  call void @llvm.lifetime.end(ptr %r)
  ret %Str %a
two:
  %b = load %Str, ptr %r
  ret %Str %b
}

; An object that must not be moved is not copied in either mode.
; CHECK-LABEL: define void @pinned(
; CHECK-SAME: ptr %s)
; CHECK-NEXT: call void @use(ptr %s)
; CHECK-NEXT: call void @use(ptr %agg.result)
; CHECK-NEXT: ret void
; COPY-LABEL: @pinned(
; COPY-NOT: memcpy
; COPY: ret void
define %Str @pinned(%Str %s) !abi.sig !{!"pinned", !"pinned"} {
  %r = alloca %Str
  %s.addr = alloca %Str
  store %Str %s, ptr %s.addr
  call void @use(ptr %s.addr)
  call void @use(ptr %r)
  %v = load %Str, ptr %r
  ret %Str %v
}

; The value is taken before the local changes.
; COPY-LABEL: @changed(
; COPY: memcpy{{.*}} %slot, {{.*}} %r,
; COPY-NEXT: call void @use(ptr %r)
; COPY-NEXT: memcpy{{.*}} %agg.result, {{.*}} %slot,
; CHECK-LABEL: @changed(
; CHECK: call void @use(ptr %r)
define %Str @changed() {
  %r = alloca %Str
  call void @use(ptr %r)
  %v = load %Str, ptr %r
  call void @use(ptr %r)
  ret %Str %v
}

; The hidden pointer is less aligned than this local.
; CHECK-LABEL: @aligned(
; CHECK: call void @use(ptr %r)
define %Ints @aligned() {
  %r = alloca %Ints, align 64
  call void @use(ptr %r)
  %v = load %Ints, ptr %r
  ret %Ints %v
}

; The alignment that LLVM gives an alloca unasked is no obstacle.
; CHECK-LABEL: @preferred(
; CHECK-NEXT: store i32 1, ptr %agg.result
define %Ints @preferred() {
  %r = alloca %Ints
  store i32 1, ptr %r
  %v = load %Ints, ptr %r
  ret %Ints %v
}

; A write before the parameter's store must not reach the parameter.
; CHECK-LABEL: @late(
; CHECK: call void @use(ptr %p)
; CHECK-NEXT: memcpy{{.*}} %p, {{.*}} %s,
define void @late(%Str %s) {
  %p = alloca %Str
  call void @use(ptr %p)
  store %Str %s, ptr %p
  call void @use(ptr %p)
  ret void
}

; Twelve bytes are written and read, not sixteen.
; CHECK-LABEL: define { i64, i32 } @pieces(i64 %t.coerce0, i32 %t.coerce1, ptr %p)
; CHECK-NEXT: store i64 %t.coerce0, ptr %p, align 4
; CHECK-NEXT: [[HIGH:%.*]] = getelementptr inbounds i8, ptr %p, i64 8
; CHECK-NEXT: store i32 %t.coerce1, ptr [[HIGH]], align 4
; CHECK-NEXT: load i64, ptr %p, align 4
; CHECK: load i32
define %Three @pieces(%Three %t, ptr %p) {
  store %Three %t, ptr %p
  %v = load %Three, ptr %p
  ret %Three %v
}

; CHECK-LABEL: @huge(
; CHECK-NEXT: memcpy{{.*}} %agg.result, {{.*}} %p, i64 1048576
; CHECK-NEXT: ret void
define %Huge @huge(ptr %p) {
  %v = load %Huge, ptr %p
  ret %Huge %v
}

; CHECK-LABEL: define linkonce_odr hidden { i64, i32 } @kept() #{{[0-9]+}} section "s" comdat align 64 personality ptr @personality !note
define linkonce_odr hidden %Three @kept() section "s" comdat align 64 personality ptr @personality !note !{} {
  br label %label
label:
  ret %Three poison
}
