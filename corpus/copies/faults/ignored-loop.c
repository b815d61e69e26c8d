// An address that escapes after the call is in reach of the next round's call.
typedef struct { long a[4]; } Big;
extern const Big *remembered;
Big swap_remembered(void);

#ifdef CALLEE
const Big *remembered;
Big swap_remembered(void) { Big r = {{0}}; r.a[0] = remembered->a[1]; r.a[1] = remembered->a[0]; return r; }
#else
int main(void) {
  static const Big first = {{1, 2}};
  Big x;
  remembered = &first;
  for (int i = 0; i < 2; i++) { x = swap_remembered(); remembered = &x; }
  return x.a[1] != 2;
}
#endif
