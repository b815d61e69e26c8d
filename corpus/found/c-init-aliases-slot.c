extern int bad;
typedef struct { long long f0[3]; } T1;
T1 f(T1 *destination);
#ifdef CALLEE
int bad;
T1 f(T1 *destination) {
  T1 r = {{0x1817161514131211LL, 0x2827262524232221LL, 0x3837363534333231LL}};
  *destination = (T1){{0x29a8a7a6a5a4a3a2LL, 0x39b8b7b6b5b4b3b2LL, 0x49c8c7c6c5c4c3c2LL}};
  return r;
}
#else
void run(void) {
  T1 r = f(&r);
  bad |= r.f0[0] != 0x1817161514131211 || r.f0[1] != 0x2827262524232221 || r.f0[2] != 0x3837363534333231;
}
int main(void) { run(); return bad; }
#endif
