// C++ evaluates the right side first, so an index that the callee rejects is
// never used.
struct Big { long a[4]; };
Big checked(long index);
extern long far_away;

#ifdef CALLEE
long far_away = 1L << 40;
Big checked(long index) { Big r = {{9, 9, 9, 9}}; if (index > 1) throw 1; return r; }
#else
int main() {
  Big v[2];
  long i = far_away;
  try { v[i] = checked(i); } catch (int) { return 0; }
  return v[i].a[0];
}
#endif
