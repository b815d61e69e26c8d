extern int bad;
typedef double V1 __attribute__((vector_size(8)));
V1 f(void);
#ifdef CALLEE
int bad;
V1 f(void) {
  return (V1){1.1};
}
#else
void run(void) {
  V1 r = f();
  bad |= r[0] != 1.1;
}
int main(void) { run(); return bad; }
#endif
