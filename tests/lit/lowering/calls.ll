; The rewrite alone: copy elimination has tests of its own.
; RUN: %opt -passes='abi-lower<copy>' -S %s | FileCheck %s --check-prefixes=CHECK,COPY
; RUN: %opt -passes=abi-lower -S %s | FileCheck %s --check-prefixes=CHECK,ELIDE

target triple = "x86_64-linux-gnu"

%Big = type { i64, i64, i64 }
%Pair = type { i64, i32 }

declare %Big @big()
declare %Pair @pair()
declare void @take(%Big)
declare void @print(ptr, ...)
declare !abi.sig !{!"pinned"} %Pair @make()
declare !abi.sig !{null, !"pinned"} void @consume(%Pair)
declare i32 @personality(...)

; CHECK-LABEL: @assign(
; CHECK: call void @llvm.lifetime.start.p0(ptr %slot)
; CHECK-NEXT: call void @big(ptr dead_on_unwind writable sret(%Big) align 8 %slot) #{{[0-9]+}} [ "tag"(i32 1) ], !note
; CHECK-NEXT: memcpy{{.*}} %p, {{.*}} %slot, i64 24
; CHECK-NEXT: call void @llvm.lifetime.end.p0(ptr %slot)
define void @assign(ptr %p) {
  %v = tail call %Big @big() [ "tag"(i32 1) ], !note !{}
  store %Big %v, ptr %p
  ret void
}

; CHECK-LABEL: @initialise(
; COPY: memcpy{{.*}} !abi.init
define void @initialise(ptr %p) {
  %v = call %Big @big()
  store %Big %v, ptr %p, !abi.init !{}
  ret void
}

; The address is computed early, and nothing is copied.
; CHECK-LABEL: @in_place(
; CHECK: [[FIELD:%.*]] = getelementptr %Pair, ptr %p, i64 %i
; CHECK-NEXT: call void @make(ptr {{.*}} [[FIELD]]) {{.*}} !abi.pinned
; CHECK-NEXT: getelementptr
; CHECK-NEXT: call void @make(ptr {{.*}} %slot)
; CHECK-NEXT: call void @consume(ptr %slot)
; CHECK-NEXT: call void @consume(ptr %p)
define void @in_place(ptr %p, i64 %i) {
  %v = call %Pair @make()
  %field = getelementptr %Pair, ptr %p, i64 %i
  store %Pair %v, ptr %field, !abi.init !{}
  %own = load %Pair, ptr %p
  %w = call %Pair @make()
  call void @consume(%Pair %w)
  call void @consume(%Pair %own)
  ret void
}

; CHECK-LABEL: @forward(
; ELIDE-NEXT: call void @big(ptr {{.*}} %agg.result)
; ELIDE-NEXT: ret void
; COPY: call void @big(ptr {{.*}} %slot)
define %Big @forward() {
  %v = call %Big @big()
  ret %Big %v
}

; Two results cannot both be built in the hidden pointer.
; CHECK-LABEL: @either(
; CHECK: call void @big(ptr {{.*}} %slot
define %Big @either(i1 %c) {
  %a = call %Big @big()
  %b = call %Big @big()
  br i1 %c, label %one, label %two
one:
  ret %Big %a
two:
  ret %Big %b
}

; Reused tail padding is not written.
; CHECK-LABEL: @tail_padding(
; ELIDE: store i64 {{.*}}, ptr %p
; ELIDE: store i16
; COPY: memcpy{{.*}} %p, {{.*}} i64 10, {{.*}} !abi.bytes
define void @tail_padding(ptr %p) {
  %v = call %Pair @pair()
  store %Pair %v, ptr %p, !abi.bytes !{i64 10}
  ret void
}

; CHECK-LABEL: @volatile(
; CHECK: memcpy{{.*}} %p, i64 24, i1 true)
; CHECK: memcpy{{.*}} %q, {{.*}} i1 true)
define void @volatile(ptr %p, ptr %q) {
  %v = load volatile %Big, ptr %p
  store volatile %Big %v, ptr %q
  ret void
}

; A load and a store may overlap in part.
; CHECK-LABEL: @overlap(
; CHECK-NEXT: memmove
define void @overlap(ptr %p, ptr %q) {
  %v = load %Big, ptr %p
  store %Big %v, ptr %q
  ret void
}

; CHECK-LABEL: @byval(
; ELIDE: call void @take(ptr byval(%Big) align 8 %p)
; CHECK: memcpy{{.*}} align 1 %q
; CHECK-NEXT: call void @take(ptr byval(%Big) align 8 %slot
define void @byval(ptr %p, ptr %q) {
  %v = load %Big, ptr %p
  call void @take(%Big %v)
  %misaligned = load %Big, ptr %q, align 1
  call void @take(%Big %misaligned)
  ret void
}

; Extra arguments count the registers that the fixed ones took.
; CHECK-LABEL: @variadic(
; CHECK: call void (ptr, ...) %f(ptr null, i64 {{[^,]*}}, i32 {{[^,]*}}, i64 {{[^,]*}}, i32 {{[^,]*}}, ptr byval(%Pair) align 8 {{[^,]*}}, i32 7)
define void @variadic(ptr %f, ptr %p) {
  %v = load %Pair, ptr %p
  call void (ptr, ...) %f(ptr null, %Pair %v, %Pair %v, %Pair %v, i32 7)
  ret void
}

; What is not the lowering's stays first-class.
; CHECK-LABEL: @foreign(
; CHECK: invoke { i64, i32 } @pair()
; CHECK: %sum = call { i32, i1 } @llvm.sadd.with.overflow
; CHECK-NEXT: extractvalue { i32, i1 } %sum, 0
; CHECK-NEXT: %method = load { i64, i64 }, ptr %p
; CHECK-NEXT: store { i64, i64 } %method
; CHECK-NEXT: %done = call { i64, i64 } %p({ i64, i64 } %method)
; CHECK: %more = insertvalue { ptr, i32 } %caught, i32 1, 1
; CHECK-NEXT: resume { ptr, i32 } %more
define void @foreign(ptr %p) personality ptr @personality {
  %v = invoke %Pair @pair() to label %next unwind label %catch
next:
  %sum = call { i32, i1 } @llvm.sadd.with.overflow(i32 1, i32 2)
  %low = extractvalue { i32, i1 } %sum, 0
  %method = load { i64, i64 }, ptr %p
  store { i64, i64 } %method, ptr %p
  %done = call { i64, i64 } %p({ i64, i64 } %method) "abi-lowered"
  ret void
catch:
  %caught = landingpad { ptr, i32 } cleanup
  %more = insertvalue { ptr, i32 } %caught, i32 1, 1
  resume { ptr, i32 } %more
}

; CHECK-LABEL: @jumps(
; CHECK: phi ptr [ %slot{{[0-9]*}}, %result{{[0-9]*}} ], [ %slot{{[0-9]*}}, %result{{[0-9]*}} ]
define %Pair @jumps() {
entry:
  %v = callbr %Pair asm "", "=r,=r,!i"() to label %join [label %join]
join:
  %w = phi %Pair [ %v, %entry ], [ %v, %entry ]
  ret %Pair %w
}

; The back end would split a vector that is wider than the function admits to.
; CHECK: define void @wide(ptr %p) [[WIDE:#[0-9]+]]
; CHECK: call void %p(<16 x float>
define void @wide(ptr %p) "min-legal-vector-width"="0" "target-features"="+avx512f" {
  call void %p({ <16 x float> } zeroinitializer)
  ret void
}

; A marked function keeps its type, and has its calls lowered.
; CHECK-LABEL: define %Pair @marked()
; CHECK: call { i64, i32 } @pair()
; CHECK: [[VALUE:%.*]] = load %Pair
; CHECK-NEXT: ret %Pair [[VALUE]]
define %Pair @marked() "abi-lowered" {
  %v = call %Pair @pair()
  ret %Pair %v
}

; CHECK: attributes [[WIDE]] = {{.*}} "min-legal-vector-width"="512"
