// An assignment that a throw cuts short leaves its destination as it was, also
// for a handler in another function.
struct Big { long a[4]; };
Big write_then_throw(bool really);
void assign(Big &out);

#ifdef CALLEE
Big write_then_throw(bool really) { Big r = {{9, 9, 9, 9}}; if (really) throw 1; return r; }
#else
void assign(Big &out) { out = write_then_throw(true); }
int main() {
  Big x = {{1, 2, 3, 4}};
  try { assign(x); } catch (int) {}
  return x.a[1] != 2;
}
#endif
