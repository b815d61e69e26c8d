extern int bad;
typedef long long V1 __attribute__((vector_size(32)));
V1 f(void);
#ifdef CALLEE
int bad;
V1 f(void) {
  return (V1){0x1817161514131211LL, 0x2827262524232221LL, 0x3837363534333231LL, 0x4847464544434241LL};
}
#else
void run(void) {
  V1 r = f();
  bad |= r[0] != 0x1817161514131211 || r[1] != 0x2827262524232221 || r[2] != 0x3837363534333231;
  bad |= r[3] != 0x4847464544434241;
}
int main(void) { run(); return bad; }
#endif
