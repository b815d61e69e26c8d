// Finds out where compiled code looks for its arguments and results, by filling
// every register and stack slot with bytes that tell where they are.
//
// It is built by the reference clang for the target, and linked with probes
// that the side under test has compiled (ProbeSource.cpp). It prints, for each
// value, `KEY<tab>` and then `@PLACE` if it travels by address, or else the
// place of each of its bytes, with `?` for a byte that came from nowhere. A
// place is a register's name or "stack", then `+` and an offset.
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { Word = sizeof(void *), MaxValues = 32, MaxBytes = 128, Passes = 3 };

// The assembly below knows these offsets: 0, 128, 640 and 672.
struct Frame {
  unsigned char Integer[128];
  unsigned char Vector[8][64];
  unsigned char X87[2][16];
  unsigned char Stack[1024];
};
enum { FrameWords = sizeof(struct Frame) / Word };

_Alignas(64) __attribute__((visibility("hidden"))) struct Frame abi_frame;
// 0 for SSE alone, 1 with AVX, 2 with AVX-512.
__attribute__((visibility("hidden"))) int abi_vector_level;
// What abi_give found where a hidden pointer would be.
__attribute__((visibility("hidden"))) uintptr_t abi_hidden_pointer;

// Calls Callee with the frame as its arguments. It must not return.
void abi_enter(void (*Callee)(void));
// Returns the frame as its result.
void abi_give(void);

#if defined(__x86_64__)
static const char *const ArgumentNames[] = {"rdi", "rsi", "rdx", "rcx",
                                            "r8",  "r9",  0};
static const char *const ResultNames[] = {"rax", "rdx", "rcx", 0};
static const char *const VectorName = "xmm";
static const char *const HiddenPlace = "rdi+0";
__asm__(".text\n"
        "load_vectors:\n"
        "  .irp n,0,1,2,3,4,5,6,7\n"
        "  movups abi_frame+128+64*\\n(%rip), %xmm\\n\n"
        "  cmpl $1, abi_vector_level(%rip); jb 1f\n"
        "  vmovups abi_frame+128+64*\\n(%rip), %ymm\\n; je 1f\n"
        "  vmovups abi_frame+128+64*\\n(%rip), %zmm\\n\n"
        "1:\n"
        "  .endr\n"
        "  ret\n"
        "abi_enter:\n"
        "  mov %rdi, %r11; sub $1024, %rsp; and $-64, %rsp\n"
        "  lea abi_frame+672(%rip), %rsi; mov %rsp, %rdi\n"
        "  mov $1024, %ecx; rep movsb\n"
        "  call load_vectors; lea abi_frame(%rip), %rax\n"
        "  mov (%rax), %rdi; mov 8(%rax), %rsi; mov 16(%rax), %rdx\n"
        "  mov 24(%rax), %rcx; mov 32(%rax), %r8; mov 40(%rax), %r9\n"
        "  fninit; mov $8, %eax; call *%r11\n"
        "abi_give:\n"
        "  mov %rdi, abi_hidden_pointer(%rip); call load_vectors\n"
        "  lea abi_frame(%rip), %rax; fldt 656(%rax); fldt 640(%rax)\n"
        "  mov 16(%rax), %rcx; mov 8(%rax), %rdx; mov (%rax), %rax\n"
        "  mov %rdi, %r11; sub %rsp, %r11; shr $20, %r11; cmovz %rdi, %rax\n"
        "  ret\n");
#elif defined(__aarch64__)
static const char *const ArgumentNames[] = {"x0", "x1", "x2", "x3", "x4",
                                            "x5", "x6", "x7", "x8", 0};
#define ResultNames ArgumentNames
static const char *const VectorName = "v";
static const char *const HiddenPlace = "x8+0";
__asm__(
    ".text\n"
    "abi_enter:\n"
    "  mov x16, x0; sub x9, sp, 1024; and sp, x9, -64\n"
    "  adrp x9, abi_frame+672; add x9, x9, :lo12:abi_frame+672\n"
    "  mov x10, 1024\n"
    "1: subs x10, x10, 1; ldrb w11, [x9, x10]; strb w11, [sp, x10]; b.ne 1b\n"
    "  bl abi_give; ldr x8, [x9, 64]; blr x16\n"
    "abi_give:\n"
    "  adrp x9, abi_hidden_pointer; str x8, [x9, :lo12:abi_hidden_pointer]\n"
    "  adrp x9, abi_frame; add x9, x9, :lo12:abi_frame\n"
    "  .irp n,0,1,2,3,4,5,6,7\n"
    "  ldr x\\n, [x9, 8*\\n]; ldr q\\n, [x9, 128+64*\\n]\n"
    "  .endr\n"
    "  ret\n");
#elif defined(__riscv)
static const char *const ArgumentNames[] = {"a0", "a1", "a2", "a3", "a4",
                                            "a5", "a6", "a7", 0};
#define ResultNames ArgumentNames
static const char *const VectorName = "fa";
static const char *const HiddenPlace = "a0+0";
__asm__(".text\n"
        "abi_enter:\n"
        "  mv t2, a0; addi sp, sp, -1024; andi sp, sp, -64\n"
        "  lla t0, abi_frame+672; mv t1, sp; addi t3, sp, 1024\n"
        "1: lb t4, 0(t0); sb t4, 0(t1); addi t0, t0, 1; addi t1, t1, 1\n"
        "  bne t1, t3, 1b\n"
        "  call abi_give; jalr t2\n"
        "abi_give:\n"
        "  lla t0, abi_hidden_pointer; sd a0, 0(t0); lla t0, abi_frame\n"
        "  .irp n,0,1,2,3,4,5,6,7\n"
        "  ld a\\n, 8*\\n(t0); fld fa\\n, 128+64*\\n(t0)\n"
        "  .endr\n"
        "  ret\n");
#else
static const char *const ArgumentNames[] = {0};
static const char *const ResultNames[] = {"eax", "edx", 0};
static const char *const VectorName = "xmm";
static const char *const HiddenPlace = "stack+0";
// abi_give does not pop a hidden pointer, which a caller that leaves at once
// does not notice.
__asm__(
    ".text\n"
    "load_vectors:\n"
    "  .irp n,0,1,2\n"
    "  movups abi_frame+128+64*\\n, %xmm\\n\n"
    "  .endr\n"
    "  ret\n"
    "abi_enter:\n"
    "  mov 4(%esp), %eax; sub $1024, %esp; and $-64, %esp\n"
    "  mov $abi_frame+672, %esi; mov %esp, %edi\n"
    "  mov $1024, %ecx; rep movsb\n"
    "  call load_vectors; fninit; call *%eax\n"
    "abi_give:\n"
    "  mov 4(%esp), %eax; mov %eax, abi_hidden_pointer; call load_vectors\n"
    "  fldt abi_frame+640; mov abi_frame, %eax; mov abi_frame+4, %edx; ret\n");
#endif

void (*volatile abi_probe_source)(void) = abi_give;

struct Sight {
  unsigned Size;
  unsigned char Bytes[MaxBytes];
};

static jmp_buf Return;
static struct Sight *Seen;
static unsigned SeenCount;

void abi_probe_see(const volatile void *Value, unsigned long Size) {
  if (SeenCount == MaxValues)
    return;
  struct Sight *S = &Seen[SeenCount++];
  S->Size = Size < MaxBytes ? Size : MaxBytes;
  for (unsigned I = 0; I < S->Size; ++I)
    S->Bytes[I] = ((const volatile unsigned char *)Value)[I];
}

void abi_probe_leave(void) { longjmp(Return, 1); }

void abi_probe_number(const char *Key, long Value) {
  printf("%s\t%ld\n", Key, Value);
}

// Tags left by an earlier pass must not be taken for ones that travelled.
__attribute__((noinline)) static void scrubStack(void) {
  volatile unsigned char Below[1 << 14];
  for (unsigned I = 0; I < sizeof Below; ++I)
    Below[I] = 0;
}

static void observe(void (*Probe)(void), struct Sight *Into) {
  Seen = Into;
  SeenCount = 0;
  scrubStack();
  if (!setjmp(Return))
    abi_enter(Probe);
}

// Two passes spell a byte's offset in the frame, and a third checks them. The
// three are never all equal, so a byte that does not change is not a tag.
static unsigned char tag(unsigned Offset, int Pass) {
  unsigned char Low = Offset, High = 1 + (Offset >> 8);
  return Pass == 0 ? Low : Pass == 1 ? High : Low * 7 + High * 29 + 2;
}

static void fillTags(struct Frame *F, int Pass) {
  for (unsigned I = 0; I < sizeof *F; ++I)
    ((unsigned char *)F)[I] = tag(I, Pass);
}

static void printPlace(unsigned Offset, const char *const *Names) {
  unsigned Registers = 0;
  while (Names[Registers])
    ++Registers;
  if (Offset >= sizeof(struct Frame) ||
      (Offset < 128 && Offset / Word >= Registers))
    printf("?");
  else if (Offset >= 672)
    printf("stack+%u", Offset - 672);
  else if (Offset >= 640)
    printf("st%u+%u", (Offset - 640) / 16, Offset % 16);
  else if (Offset >= 128)
    printf("%s%u+%u", VectorName, (Offset - 128) / 64, Offset % 64);
  else
    printf("%s+%u", Names[Offset / Word], Offset % Word);
}

static struct Sight Tagged[Passes][MaxValues];

static void printBytes(unsigned Value, const char *const *Names) {
  for (unsigned I = 0; I < Tagged[0][Value].Size; ++I) {
    unsigned Offset =
        Tagged[0][Value].Bytes[I] | (Tagged[1][Value].Bytes[I] - 1U) << 8;
    printPlace(tag(Offset, 2) == Tagged[2][Value].Bytes[I] ? Offset : ~0U,
               Names);
    printf(" ");
  }
  printf("\n");
}

// A probe that crashes must not take the others with it.
static int inChild(void) {
  fflush(stdout);
  if (fork() == 0)
    return 1;
  wait(0);
  return 0;
}

static void endChild(void) {
  fflush(stdout);
  _exit(0);
}

void abi_probe_arguments(const char *Key, void (*Callee)(void)) {
  if (!inChild())
    return;
  // First every word is a pointer, twice, to memory that changes in between. A
  // value that changes with it came through the word that its bytes name.
  static _Alignas(64) unsigned char Targets[FrameWords][MaxBytes];
  static struct Sight Through[Passes][MaxValues];
  uintptr_t *Words = (uintptr_t *)&abi_frame;
  for (int Pass = 0; Pass < Passes; ++Pass) {
    for (unsigned W = 0; W < FrameWords; ++W) {
      memset(Targets[W], tag(W, Pass), MaxBytes);
      Words[W] = (uintptr_t)Targets[W];
    }
    observe(Callee, Through[Pass]);
  }
  unsigned Count = SeenCount, Pointer[MaxValues];
  for (unsigned V = 0; V < Count; ++V) {
    unsigned W = Through[0][V].Bytes[0] | (Through[1][V].Bytes[0] - 1U) << 8;
    int Names = Through[0][V].Size && tag(W, 2) == Through[2][V].Bytes[0];
    Pointer[V] = Names && W < FrameWords ? W : FrameWords;
  }

  for (int Pass = 0; Pass < Passes; ++Pass) {
    fillTags(&abi_frame, Pass);
    for (unsigned V = 0; V < Count; ++V)
      if (Pointer[V] < FrameWords)
        Words[Pointer[V]] = (uintptr_t)Targets[Pointer[V]];
    observe(Callee, Tagged[Pass]);
  }
  for (unsigned V = 0; V < Count; ++V) {
    printf("%s %u\t", Key, V);
    if (Pointer[V] == FrameWords) {
      printBytes(V, ArgumentNames);
      continue;
    }
    printf("@");
    printPlace(Pointer[V] * Word, ArgumentNames);
    printf("\n");
  }
  endChild();
}

void abi_probe_result(const char *Key, void (*Caller)(void)) {
  if (!inChild())
    return;
  for (int Pass = 0; Pass < Passes; ++Pass) {
    fillTags(&abi_frame, Pass);
    observe(Caller, Tagged[Pass]);
  }
  printf("%s\t", Key);
  // The caller was entered with tags, so an address on the stack is its doing.
  if ((uintptr_t)&Key - abi_hidden_pointer < 1 << 20)
    printf("@%s\n", HiddenPlace);
  else
    printBytes(0, ResultNames);
  endChild();
}

#ifdef ABI_MAIN
void abi_probe_all(void);

// It runs before the program's own constructors, and in place of its main.
__attribute__((constructor(101))) static void probeAndExit(void) {
#ifdef __x86_64__
  __builtin_cpu_init();
  abi_vector_level =
      !!__builtin_cpu_supports("avx") + !!__builtin_cpu_supports("avx512f");
#endif
  abi_probe_all();
  endChild();
}
#endif
