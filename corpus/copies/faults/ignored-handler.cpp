// A handler sees the old value of a local whose assignment was cut short.
struct Big { long a[4]; };
Big write_then_throw(bool really);

#ifdef CALLEE
Big write_then_throw(bool really) { Big r = {{9, 9, 9, 9}}; if (really) throw 1; return r; }
#else
int main() {
  Big x = {{1, 2, 3, 4}};
  try { x = write_then_throw(true); } catch (int) { return x.a[1] != 2; }
  return 1;
}
#endif
