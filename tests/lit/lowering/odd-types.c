// Types at the edges of the classifiers, in C and in C++.
// DEFINE: %{same} = %S/Inputs/same-as-clang
// RUN: cp %s %t.cpp
// RUN: %{same} %s x86_64-linux-gnu
// RUN: %{same} %s x86_64-linux-gnu -mavx
// RUN: %{same} %s aarch64-linux-gnu
// RUN: %{same} %t.cpp x86_64-linux-gnu
// RUN: %{same} %t.cpp x86_64-linux-gnu -mavx512f
// RUN: %{same} %t.cpp aarch64-linux-gnu

// Passes a type with all registers free, and again with none.
#define CHECK(Name, ...)                                                       \
  typedef __VA_ARGS__ Name;                                                    \
  Name pass##Name(Name, long, long, long, long, Name, long, _Complex double,   \
                  _Complex double, _Complex double, _Complex double, Name);    \
  void *Use##Name = (void *)pass##Name;
#define VECTOR(T, N) T __attribute__((ext_vector_type(N)))
#define ALIGNED(N) __attribute__((aligned(N)))
#define PACKED __attribute__((packed))

// clang-format off
CHECK(Bits7, _BitInt(7))
CHECK(Bits33, unsigned _BitInt(33))
CHECK(Bits65, _BitInt(65))
CHECK(Int128, __int128)
CHECK(LongDouble, long double)
CHECK(ComplexChar, _Complex char)
CHECK(ComplexHalf, _Complex _Float16)
CHECK(ComplexLong, _Complex long double)
CHECK(AtomicShort, _Atomic(short))
#ifdef __x86_64__
CHECK(Bits129, _BitInt(129))
CHECK(Quad, struct { __float128 Q; })
CHECK(RaggedUnion, union PACKED { VECTOR(float, 4) V; char C[17]; })
CHECK(LongRaggedUnion, union PACKED { VECTOR(float, 4) V; char C[31]; })
CHECK(UpperBit, struct { __int128 : 97; int B : 1; })
CHECK(FloatAndUpperBit, union { double D; struct { __int128 : 97; int B : 1; } S; })
#endif

CHECK(Char3, VECTOR(char, 3))
CHECK(Double1, VECTOR(double, 1))
CHECK(Float2, VECTOR(float, 2))
CHECK(Float3, VECTOR(float, 3))
CHECK(Float4, VECTOR(float, 4))
CHECK(Float8, VECTOR(float, 8))
CHECK(Float16, VECTOR(float, 16))
CHECK(Wide1, VECTOR(__int128, 1))
CHECK(Wide2, VECTOR(__int128, 2))
CHECK(Wrapped, struct { Float8 V[1]; })
CHECK(Vectors, struct { Float3 A; Float4 B; })
CHECK(LongArray, union { Float4 V; Float2 A[4]; })

CHECK(Empty, struct {})
CHECK(Chars3, struct { char C[3]; })
CHECK(AtomicChars, _Atomic(Chars3))
CHECK(AtomicField, struct { _Atomic(float) F; })
CHECK(Four, struct { char A[2], B, C; })
CHECK(Twelve, struct { Four F[3]; })
CHECK(HalfFloat, struct { _Float16 H; float F; })
CHECK(Halves, struct { __bf16 A; _Float16 B; __bf16 C; })
CHECK(Straddle, struct { int I; _Complex float Z; })
CHECK(NoElements, struct { double A[0]; float F; float B[0]; })
CHECK(Flexible, struct { int N; int A[]; })
CHECK(HighOnly, struct { long : 64; long L; })
CHECK(ZeroWidth, struct { float A; int : 0; float B; })
CHECK(ZeroWidthLast, struct { Empty E; char C; int : 0; })
CHECK(BitsAcross, struct PACKED { char C[7]; int B : 20; })
CHECK(Misaligned, struct PACKED { char C; short S; })
CHECK(Padded, struct ALIGNED(16) { char C; })
CHECK(AlignedField, struct { long L ALIGNED(16); })
CHECK(AlignedFloats, struct { double A ALIGNED(16), B; })
CHECK(Pointers, struct { void *P[2]; })
CHECK(X87OrInt, union { long double D; int I; })
CHECK(X87OrInts, union { long double D; long L[2]; })
CHECK(VectorOrInt, union { Float4 V; int I; })

#ifndef __cplusplus
CHECK(Narrow, union __attribute__((transparent_union)) { char C; _Bool B; })
CHECK(Spaced, union __attribute__((transparent_union)) { char C ALIGNED(8); })
CHECK(Dropped, union __attribute__((transparent_union)) { void *P[3]; })
#else
struct Class {};
struct Destroyed { ~Destroyed(); };
struct Copied { Copied(const Copied &); };
struct [[clang::trivial_abi]] Trivial { ~Trivial(); int *P; };
struct NotPOD { NotPOD(); int I; char C; };
enum Letters : char32_t {};
CHECK(WideChar, wchar_t)
CHECK(Letter, Letters)
CHECK(Null, struct { decltype(nullptr) N; })
CHECK(Data, int Class::*)
CHECK(Method, __typeof__(void (Class::*)()))
CHECK(ByDestructor, Destroyed)
CHECK(ByConstructor, Copied)
CHECK(Relocated, Trivial)
CHECK(InTail, struct Tail : NotPOD { char D; })
CHECK(EmptyBase, struct Based : Class { Float8 V; })
CHECK(Overlap, struct { [[no_unique_address]] Class E; float A, B; })
CHECK(Virtual, struct Shared : virtual Class {})
#endif
