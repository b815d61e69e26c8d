; Shapes that no C or C++ source gives.
; RUN: abismith lower %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

%Big = type { [8 x i64] }
%Outer = type { i64, %Big }

declare %Big @make()
declare void @use(ptr)
declare void @take(%Big, i64)
declare i32 @personality(...)

; The address of an initialised member is computed before the invoke.
; CHECK-LABEL: @member_across_invoke(
; CHECK:         %member = getelementptr
; CHECK-NEXT:    invoke void @make(ptr {{.*}} %member)
; CHECK-NOT:     memcpy
define void @member_across_invoke(ptr %this) personality ptr @personality {
  %r = invoke %Big @make() to label %done unwind label %handler
done:
  %member = getelementptr inbounds %Outer, ptr %this, i32 0, i32 1
  store %Big %r, ptr %member, !abi.init !{}
  ret void
handler:
  %thrown = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %thrown
}

; An initialisation in a loop is of a new object, which has not escaped.
; CHECK-LABEL: @escaped_last_round(
; CHECK:         call void @make(ptr {{.*}} %x)
; CHECK-NOT:     memcpy
define void @escaped_last_round(i1 %again) {
entry:
  %x = alloca %Big
  br label %loop
loop:
  %r = call %Big @make()
  store %Big %r, ptr %x, !abi.init !{}
  call void @use(ptr %x)
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The destination's life must begin before the call writes to it.
; CHECK-LABEL: @born_late(
; CHECK:         call void @make(ptr {{.*}} %x)
; CHECK-NEXT:    call void @use(ptr %x)
define void @born_late() {
  %x = alloca %Big
  %r = call %Big @make()
  call void @llvm.lifetime.start.p0(ptr %x)
  store %Big %r, ptr %x
  call void @use(ptr %x)
  call void @llvm.lifetime.end.p0(ptr %x)
  ret void
}

; A local is given the alignment that its guest needs.
; CHECK-LABEL: @realigned(
; CHECK:         %x = alloca %Big, align 8
; CHECK-NEXT:    call void @make(ptr {{.*}} %x)
define void @realigned() {
  %x = alloca %Big, align 1
  %r = call %Big @make()
  store %Big %r, ptr %x, align 1
  call void @use(ptr %x)
  ret void
}

; CHECK-LABEL: @read_between(
; CHECK:         memcpy
define i64 @read_between() {
  %x = alloca %Big
  store i64 1, ptr %x
  %r = call %Big @make()
  %old = load i64, ptr %x
  store %Big %r, ptr %x
  ret i64 %old
}

; CHECK-LABEL: @conditional_store(
; CHECK:         memcpy
define i64 @conditional_store(i1 %c) {
  %x = alloca %Big
  store i64 1, ptr %x
  %r = call %Big @make()
  br i1 %c, label %then, label %done
then:
  store %Big %r, ptr %x
  br label %done
done:
  %first = load i64, ptr %x
  ret i64 %first
}

; CHECK-LABEL: @store_repeats(
; CHECK:         memcpy
define i64 @store_repeats(i1 %again) {
entry:
  %x = alloca %Big
  %r = call %Big @make()
  br label %loop
loop:
  store %Big %r, ptr %x
  %first = load i64, ptr %x
  store i64 0, ptr %x
  br i1 %again, label %loop, label %done
done:
  ret i64 %first
}

; CHECK-LABEL: @escapes_through_phi(
; CHECK:         memcpy
define void @escapes_through_phi(i1 %c) {
entry:
  %x = alloca %Big
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %p = phi ptr [ %x, %then ], [ null, %entry ]
  call void @use(ptr %p)
  %r = call %Big @make()
  store %Big %r, ptr %x
  ret void
}

; CHECK-LABEL: @alias_scopes(
; CHECK:         memcpy
define i64 @alias_scopes() {
  %x = alloca %Big
  %y = alloca %Big
  store i64 1, ptr %x, !alias.scope !0
  %v = load %Big, ptr %x
  store %Big %v, ptr %y
  %first = load i64, ptr %y, !noalias !0
  ret i64 %first
}

; CHECK-LABEL: @coroutine(
; CHECK:         memcpy
define void @coroutine() presplitcoroutine {
  %x = alloca %Big
  %r = call %Big @make()
  store %Big %r, ptr %x
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}

; Filling one argument's temporary does not force a snapshot of another.
; CHECK-LABEL: @unrelated_write(
; CHECK-NOT:     memcpy
; CHECK:         call void @take(ptr {{.*}} %from,
define void @unrelated_write(ptr %from) {
  %other = alloca i64
  %v = load %Big, ptr %from, align 8
  store i64 1, ptr %other
  %n = load i64, ptr %other
  call void @take(%Big %v, i64 %n)
  ret void
}

; CHECK-LABEL: @related_write(
; CHECK:         memcpy
define void @related_write() {
  %x = alloca %Big
  store i64 1, ptr %x
  %v = load %Big, ptr %x
  store i64 2, ptr %x
  call void @take(%Big %v, i64 0)
  ret void
}
