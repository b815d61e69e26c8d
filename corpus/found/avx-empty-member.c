// Flags: -mavx
extern int bad;
typedef struct {} T1;
typedef long long V2 __attribute__((vector_size(32)));
typedef struct { T1 f0; V2 f1; } T3;
T3 f(void);
#ifdef CALLEE
int bad;
T3 f(void) {
  return (T3){{}, {0x1817161514131211LL, 0x2827262524232221LL, 0x3837363534333231LL, 0x4847464544434241LL}};
}
#else
void run(void) {
  T3 r = f();
  bad |= r.f1[0] != 0x1817161514131211 || r.f1[1] != 0x2827262524232221 || r.f1[2] != 0x3837363534333231;
  bad |= r.f1[3] != 0x4847464544434241;
}
int main(void) { run(); return bad; }
#endif
