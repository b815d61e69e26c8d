// More shapes of the copies in removable.c, in C++. None is left in a gone_*
// function. Two halves: with and without -DCALLEE.
struct Big { long a[64]; };
struct Outer { int tag; Big big; };
struct Pair { Big first, second; };
union Either { double other[80]; Big big; };
struct Padded { long a[8]; char c; Padded() = default; Padded(int) {} };
struct Guard { ~Guard(); };

Big make(long seed);
Big next(Big from);
Padded padded(long seed);
void bump(Big *big);
long sum(const Big *big);
bool coin();

#ifdef CALLEE
Big make(long seed) { Big r = {{seed}}; return r; }
Big next(Big from) { return make(from.a[0] + 1); }
Padded padded(long seed) { Padded r; r.a[0] = seed; return r; }
void bump(Big *big) { big->a[0]++; }
long sum(const Big *big) { return big->a[0] + big->a[63]; }
bool coin() { return true; }
Guard::~Guard() {}
#else
Big global;
static long peek(const Big *big) { return big->a[0]; }
static Big quiet(long seed) { Big r; r.a[0] = seed; r.a[63] = 0; return r; }

extern "C" {
long gone_across_invoke() { Guard g; Big x = make(1); x = make(x.a[0] + 1); return sum(&x); }
long gone_handler_ignores_it() { try { Big x = make(1); x = make(2); return sum(&x); } catch (int) { return 0; } }
long gone_handler_replaces_it() { Big x; try { x = make(2); } catch (int) { x = make(3); } return sum(&x); }
long gone_index_after_call() { Big v[3]; for (int i = 0; i < 3; i++) v[i] = make(i); return sum(&v[2]); }
long gone_element_from_neighbour() { Big v[3]; v[0] = make(0); for (int i = 1; i < 3; i++) v[i] = next(v[i - 1]); return sum(&v[2]); }
long gone_element_through_local() { Big v[3]; for (int i = 0; i < 3; i++) { Big t = make(i); t.a[0]++; v[i] = t; } return sum(&v[1]); }
long gone_member_of_element(int i) { Outer v[2][2]; v[i][1 - i].big = make(2); return sum(&v[i][1 - i].big); }
long gone_either_call(bool c) { Big x; x = c ? make(2) : make(3); return sum(&x); }
long gone_switch(int k) { Big x; switch (k) { case 0: x = make(1); break; default: x = make(2); } return sum(&x); }
long gone_escape_on_other_branch(bool c) { Big x = make(1); if (c) return sum(&x); x = make(2); return sum(&x); }
long gone_through_pointer() { Big x; Big *p = &x; *p = make(2); return sum(p); }
long gone_union_member() { Either e; e.big = make(2); return sum(&e.big); }
long gone_tail_padding() { Padded p = padded(1); p = padded(2); return p.a[0]; }
long gone_chain() { Big x = make(2); Big y = x; Big z = y; return sum(&z); }
long gone_member_taken_out() { Outer o = {1, make(2)}; Big y = o.big; return sum(&y); }
long gone_parameter_copied(Big from) { Big y = from; y.a[0]++; return sum(&y); }
long gone_there_and_back() { Big x = make(0); for (int i = 0; i < 2; i++) { Big y = x; y.a[0]++; x = y; } return x.a[0]; }
long gone_visible_reader() { Big x = make(1); long s = peek(&x); x = make(s); return s + peek(&x); }
long gone_visible_maker_escaped() { Big x = make(0); bump(&x); x = quiet(2); return sum(&x); }
void gone_visible_maker_global() { global = quiet(2); }
void gone_visible_maker_pointer(Big *out) { *out = quiet(2); }
Big gone_return_from_loop() { Big x = make(2); for (int i = 0; i < 3; i++) if (!coin()) return make(i); return x; }
Big gone_return_from_scopes(bool c) { if (c) { Big r = make(1); bump(&r); return r; } return make(2); }
Pair gone_two_wrapped() { Big x = make(1), y = make(1); y.a[0]++; return {x, y}; }
}

int main() {
  Big out;
  gone_visible_maker_global();
  gone_visible_maker_pointer(&out);
  const long twos[] = {
      gone_across_invoke(), gone_handler_ignores_it(), gone_handler_replaces_it(),
      gone_index_after_call(), gone_element_from_neighbour(), gone_element_through_local(),
      gone_member_of_element(1), gone_either_call(true), gone_switch(1),
      gone_escape_on_other_branch(false), gone_through_pointer(), gone_union_member(),
      gone_tail_padding(), gone_chain(), gone_member_taken_out(), gone_parameter_copied(make(1)),
      gone_there_and_back(), gone_visible_reader(), gone_visible_maker_escaped(), global.a[0], out.a[0],
      gone_return_from_loop().a[0], gone_return_from_scopes(true).a[0],
      gone_return_from_scopes(false).a[0], gone_two_wrapped().second.a[0]};
  for (long value : twos)
    if (value != 2) return 1;
}
#endif
