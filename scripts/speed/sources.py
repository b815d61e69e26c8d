"""Programs of any size, each of which grows in one way."""

RECORDS = """
typedef struct { long v[5]; } Big;
typedef struct { int i; float f; double d; } Pair;
"""


def repeat(line: str, count: int, between: str = "\n") -> str:
    """`#` stands for the number of the line, and `@@` for the next."""
    return between.join(
        line.replace("@@", str(n + 1)).replace("#", str(n)) for n in range(count)
    )


def functions(count: int) -> str:
    steps = """typedef struct { short s[# % 23 + 1]; } T#;
static Big step#(Big b, Pair p, T# t) { Big r = b; r.v[# % 5] += p.i + t.s[0]; return r; }
Big turn#(Big b) { Pair p = {#}; T# t = {{1}}; b = step#(b, p, t); return b; }"""
    return f"""{RECORDS}{repeat(steps, count)}
Big (*turns[])(Big) = {{{repeat("turn#", count, ", ")}}};
int main(void) {{
  Big b = {{{{0}}}};
  for (int n = 0; n < {count}; ++n) b = turns[n](b);
  return b.v[0] < 0;
}}
"""


def fields(count: int) -> str:
    return f"""typedef struct {{ {repeat("int i#; char c# : 3;", count // 2)} }} Wide;
Wide pass(Wide w) {{ Wide r = w; {repeat("r.i# += w.c#;", count // 2)} return r; }}
int main(void) {{ Wide w = {{0}}; w = pass(w); return w.i0; }}
"""


def calls(count: int) -> str:
    steps = "Big x@@ = next(x#); if (x@@.v[1]) kept = next(x@@); p = swap(p);"
    return f"""{RECORDS}
__attribute__((weak)) Big next(Big b) {{ ++b.v[0]; return b; }}
__attribute__((weak)) Pair swap(Pair p) {{ return p; }}
int main(void) {{
  Big x0 = {{{{0}}}}, kept = x0;
  Pair p = {{0}};
  {repeat(steps, count // 3)}
  return kept.v[0] + p.i;
}}
"""


def arguments(count: int) -> str:
    return f"""{RECORDS}
int take({repeat("Pair p#", count, ", ")}) {{
  int all = 0;
  {repeat("all |= p#.i;", count)}
  return all;
}}
int main(void) {{ Pair p = {{0}}; return take({repeat("p", count, ", ")}); }}
"""


def classes(count: int) -> str:
    each = """struct C# { C# *self = this; C#() {} C#(const C# &) {} ~C#() {} };
C# make#(C# c) { C# r(c); return r; }
int use#() { try { C# c = make#(C#()); return c.self != &c; } catch (...) { return 1; } }"""
    return f"""{repeat(each, count)}
int main() {{ int bad = 0; {repeat("bad |= use#();", count)} return bad; }}
"""


def declarations(count: int) -> str:
    types = "%T# = type { i64, [3 x double] }\ndeclare %T# @f#(%T#)"
    return f"{repeat(types, count)}\ndefine i32 @entry(i32 %n) {{ ret i32 %n }}\n"


def instructions(count: int) -> str:
    step = "%s@@ = call %S @step(%S %s#)"
    return f"""%S = type {{ i32, [4 x i64] }}
define %S @step(%S %s) noinline {{ ret %S %s }}
define i32 @entry(i32 %n) {{
  %s0 = insertvalue %S zeroinitializer, i32 %n, 0
  {repeat(step, count)}
  %r = extractvalue %S %s{count}, 0
  ret i32 %r
}}
"""


def rules(count: int) -> str:
    return repeat('[[rule]]\nname = "rule-#"\nid = "id-#"', count)
