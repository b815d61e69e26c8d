// The callee reads the destination through a pointer that was saved earlier.
typedef struct { long a[4]; } Big;
extern const Big *remembered;
Big swap_remembered(void);

#ifdef CALLEE
const Big *remembered;
Big swap_remembered(void) { Big r = {{0}}; r.a[0] = remembered->a[1]; r.a[1] = remembered->a[0]; return r; }
#else
int main(void) { Big x = {{1, 2}}; remembered = &x; x = swap_remembered(); return x.a[1] != 1; }
#endif
