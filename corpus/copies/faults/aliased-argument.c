// The callee reads the destination through an argument.
typedef struct { long a[4]; } Big;
Big next(const Big *from);

#ifdef CALLEE
Big next(const Big *from) { Big r = {{0}}; r.a[0] = from->a[0] + 1; return r; }
#else
int main(void) { Big x = {{1}}; x = next(&x); return x.a[0] != 2; }
#endif
