; Bare LLVM types are classified as the C types of the same layout.
; RUN: %opt -passes=abi-lower -mtriple=x86_64-linux-gnu -S %s | FileCheck %s --check-prefix=X86
; RUN: %opt -passes=abi-lower -mtriple=aarch64-linux-gnu -S %s | FileCheck %s --check-prefix=A64

%Big = type { i64, i64, i64 }
%Mixed = type { double, i32 }
%Floats = type { float, float, float }
%Pair = type { i64, i64 }
%Packed = type <{ i8, i32 }>
%Wide = type { <8 x float> }

; X86: declare void @big(ptr dead_on_unwind writable sret(%Big) align 8, i8 signext, ptr byval(%Big) align 8, i16 zeroext, i1 zeroext)
; A64: declare void @big(ptr dead_on_unwind writable sret(%Big) align 8, i8, ptr dead_on_return, i16 zeroext, i1)
declare %Big @big({}, i8, %Big, i16 zeroext, i1)

; X86: declare { double, i32 } @mixed(<2 x float>, float, i24)
; A64: declare [2 x i64] @mixed([3 x float] alignstack(8), i64)
declare %Mixed @mixed(%Floats, [3 x i8])

; The hidden pointer takes a register, and a pair is never split.
; X86: declare void @crowded(ptr {{.*}}, i32, i32, i32, i32, ptr byval(%Pair) align 8, i32, i40)
; A64: declare void @crowded(ptr {{.*}}, i32, i32, i32, i32, [2 x i64], i32, i64)
declare %Big @crowded(i32, i32, i32, i32, %Pair, i32, %Packed)

; X86: declare void @misaligned(ptr dead_on_unwind writable sret(%Packed) align 1)
; A64: declare i40 @misaligned()
declare %Packed @misaligned()

; X86: declare i64 @scalars(double, i7 signext, i64, i64, i128)
; A64: declare i33 @scalars(<2 x float>, i7, i65, i128)
declare i33 @scalars(<2 x float>, i7, i65, i128)

; X86: declare void @arrays(ptr {{.*}} sret([3 x i64]) align 8, ptr, ptr, ptr byval([8 x float]) align 8)
; A64: declare void @arrays(ptr {{.*}} sret([3 x i64]) align 8, [2 x ptr], ptr dead_on_return)
declare [3 x i64] @arrays([2 x ptr], [8 x float])

; Clang 22 divides by zero on this one.
; X86: declare void @hollow(float, double)
declare void @hollow({ float, [1 x {}], double })

; X86: declare i8 @masks(i8, double)
; A64: declare <4 x i1> @masks(i32, <64 x i1>)
declare <4 x i1> @masks(<4 x i1>, <64 x i1>)

; X86: declare void @sse(ptr byval(%Wide) align 32)
; X86: declare void @avx(<8 x float>)
declare void @sse(%Wide)
declare void @avx(%Wide) "target-features"="+avx"

; Attributes follow their parameter, and memory that is passed is accessed.
; X86: declare void @pure(ptr {{.*}}, ptr nonnull) [[PURE:#[0-9]+]]
; X86: declare noalias ptr @allocate(i64, i64, i64 noundef) [[ALLOCATE:#[0-9]+]]
declare %Big @pure({}, ptr nonnull) speculatable memory(none)
declare noalias ptr @allocate(%Pair, i64 noundef) allocsize(1)

; A byval pointer is lowered already, and takes no register.
; X86: declare void @kept(ptr byval(%Big), i64, i64, i64, i64, i64, i64)
declare void @kept(ptr byval(%Big), %Pair, %Pair, %Pair)

; Metadata says what an LLVM type cannot.
; X86: declare i32 @union(i8 zeroext, ptr byval(%Pair) align 32, ptr)
; A64: declare i32 @union(i8, [2 x i64], ptr)
declare !abi.sig !{!0, !"u8", !1, !"pinned"} { float } @union(i8, %Pair, %Mixed)

!0 = !{!"record union", i64 4, i64 4, !{!"field", i64 0, !"float"}, !{!"bits", i64 0, !"i32", i64 3}}
!1 = !{!"record flexible natural=8", i64 16, i64 32, !{!"field", i64 0, %Pair poison}}

; X86: attributes [[PURE]] = { memory(argmem: readwrite) "abi-lowered" }
; X86: attributes [[ALLOCATE]] = { allocsize(2) "abi-lowered" }
