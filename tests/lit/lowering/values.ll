; Values flow through every instruction that can carry them. The program returns
; the number of the first check that fails.
; RUN: %opt -passes=abi-lower -S %s | tee %t.ll | lli -O0
; RUN: %opt -passes='abi-lower<copy>' %s | lli -O0
; RUN: %opt -passes='abi-lower,default<O2>' %s | lli
; RUN: FileCheck %s < %t.ll
; CHECK-NOT: {{(load|store|phi|select i1 .*,|insertvalue|extractvalue|freeze)}} %{{Big|Outer|Holes}}

%Big = type { i64, i64, i64 }
%Outer = type { i8, [2 x %Big] }
%Holes = type { i8, i64 }

declare void @exit(i32)
declare i32 @__gcc_personality_v0(...)

define void @expect(i32 %check, i64 %actual, i64 %expected) {
  %same = icmp eq i64 %actual, %expected
  br i1 %same, label %good, label %bad
bad:
  call void @exit(i32 %check)
  unreachable
good:
  ret void
}

; Returns { n, n + 1, 0 }.
define %Big @make(i64 %n) noinline {
  %next = add i64 %n, 1
  %a = insertvalue %Big zeroinitializer, i64 %n, 0
  %b = insertvalue %Big %a, i64 %next, 1
  ret %Big %b
}

; Returns the elements as decimal digits.
define i64 @digits(%Big %v) noinline {
  %x = extractvalue %Big %v, 0
  %y = extractvalue %Big %v, 1
  %z = extractvalue %Big %v, 2
  %x100 = mul i64 %x, 100
  %y10 = mul i64 %y, 10
  %xy = add i64 %x100, %y10
  %xyz = add i64 %xy, %z
  ret i64 %xyz
}

define void @expect_big(i32 %check, %Big %v, i64 %expected) {
  %actual = call i64 @digits(%Big %v)
  call void @expect(i32 %check, i64 %actual, i64 %expected)
  ret void
}

define void @swap() {
entry:
  %first = call %Big @make(i64 1)
  br label %loop
loop:
  %a = phi %Big [ %first, %entry ], [ %b, %loop ]
  %b = phi %Big [ { i64 7, i64 8, i64 9 }, %entry ], [ %a, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %done
done:
  call void @expect_big(i32 1, %Big %a, i64 789)
  call void @expect_big(i32 2, %Big %b, i64 120)
  call void @expect_big(i32 3, %Big %first, i64 120)
  ret void
}

; A phi keeps the last round's result while the call makes the next.
define void @previous() {
entry:
  br label %loop
loop:
  %old = phi %Big [ poison, %entry ], [ %new, %loop ]
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %new = call %Big @make(i64 %i)
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, 4
  br i1 %again, label %loop, label %done
done:
  call void @expect_big(i32 4, %Big %old, i64 230)
  call void @expect_big(i32 5, %Big %new, i64 340)
  ret void
}

define void @nested(i1 %true) noinline {
  %one = call %Big @make(i64 1)
  %changed = insertvalue %Big %one, i64 5, 2
  %a = insertvalue %Outer undef, %Big %one, 1, 0
  %b = insertvalue %Outer %a, %Big %changed, 1, 1
  %left = extractvalue %Outer %b, 1, 0
  %right = extractvalue %Outer %b, 1, 1
  %c = insertvalue %Outer %b, i64 9, 1, 1, 0
  %chosen = select i1 %true, %Big %right, %Big %left
  %frozen = freeze %Big %chosen
  %last = extractvalue %Outer %c, 1, 1
  call void @expect_big(i32 6, %Big %left, i64 120)
  call void @expect_big(i32 7, %Big %frozen, i64 125)
  call void @expect_big(i32 8, %Big %last, i64 925)
  ret void
}

define void @overwritten() {
  %p = alloca %Big
  store %Big { i64 1, i64 2, i64 3 }, ptr %p
  %before = load %Big, ptr %p
  store i64 9, ptr %p
  call void @expect_big(i32 9, %Big %before, i64 123)
  ret void
}

; Padding may be another union member's data.
define void @padding() {
  %from = alloca %Holes
  %to = alloca %Holes
  store i64 -2, ptr %from
  store i64 0, ptr %to
  %v = load %Holes, ptr %from
  store %Holes %v, ptr %to
  %all = load i64, ptr %to
  call void @expect(i32 10, i64 %all, i64 -2)
  ret void
}

define void @invoked(i1 %true) noinline personality ptr @__gcc_personality_v0 {
entry:
  br i1 %true, label %call, label %join
call:
  %made = invoke %Big @make(i64 4) to label %join unwind label %catch
join:
  %v = phi %Big [ %made, %call ], [ zeroinitializer, %entry ]
  call void @expect_big(i32 11, %Big %v, i64 450)
  ret void
catch:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
unreachable:
  %itself = insertvalue %Big %itself, i64 1, 0
  call void @expect_big(i32 12, %Big %itself, i64 0)
  ret void
}

; Swaps its arguments n times in one frame.
define %Big @chain(%Big %a, %Big %b, i32 %n) noinline {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %go
stop:
  ret %Big %a
go:
  %less = sub i32 %n, 1
  %v = musttail call %Big @chain(%Big %b, %Big %a, i32 %less)
  ret %Big %v
}

define i32 @main() {
  call void @swap()
  call void @previous()
  call void @nested(i1 true)
  call void @overwritten()
  call void @padding()
  call void @invoked(i1 true)
  %v = call %Big @chain(%Big zeroinitializer, %Big { i64 4, i64 5, i64 6 }, i32 1000001)
  call void @expect_big(i32 13, %Big %v, i64 456)
  ret i32 0
}
