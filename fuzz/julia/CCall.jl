# The Julia half of the cases that `abismith generate` writes: calls each C
# callee with ccall, and has each C caller call a @cfunction.
#
#   julia CCall.jl LIBRARY CASE.json...
#
# Each line of output starts with a case's name. The Julia source of each case
# is left beside its description.

"Reads the subset of JSON that descriptions use."
function readjson(path)
    tokens = [m.match for m in eachmatch(r"\"(?:[^\"\\]|\\.)*\"|[][{}]|\w+", read(path, String))]
    function value()
        token = popfirst!(tokens)
        token[1] == '"' && return token[2:end-1]
        token in ("[", "{") || return token == "null" ? nothing : Meta.parse(token)
        items = []
        while !(tokens[1] in ("]", "}"))
            push!(items, token == "[" ? value() : value() => value())
        end
        popfirst!(tokens)
        return token == "[" ? items : Dict{String,Any}(items)
    end
    return value()
end

struct Unsupported <: Exception
    what::String
end

"Spells type `t` in Julia. Its structs are declared in `io`, with names that start with `name`."
function spell(io, t, name)
    kind, bits = t["kind"], 8t["size"]
    kind == "bool" && return "Bool"
    kind == "pointer" && return "Ptr{Cvoid}"
    kind == "integer" && return (t["signed"] ? "Int" : "UInt") * string(bits)
    kind == "float" && bits <= 64 && return "Float$bits"
    kind == "complex" && return "Complex{$(spell(io, t["element"], name))}"
    kind == "array" && bits > 0 && return "NTuple{$(t["count"]),$(spell(io, t["element"], name))}"
    # How C passes a wider vector depends on compiler flags.
    if kind == "vector" && bits <= 128
        return "NTuple{$(t["count"]),VecElement{$(spell(io, t["element"], name))}}"
    end
    kind == "struct" && bits > 0 || throw(Unsupported("$kind of $bits bits"))
    members = t["members"]
    any(m -> haskey(m, "bit_field"), members) && throw(Unsupported("bit-field"))
    fields = ["f$i::" * spell(io, m["type"], "$(name)_$i") for (i, m) in enumerate(members)]
    println(io, "struct $name; ", join(fields, "; "), " end")
    println(io, "layout($name, $(t["size"]), $(t["align"]), [", join((m["offset"] for m in members), ", "), "])")
    return name
end

const HELPERS = raw"""
failures = 0

function report(what, expected, actual)
    expected == actual && return
    println("$what: expected $expected, actual $actual")
    flush(stdout)
    global failures += 1
end

# Makes a value from its bytes, and checks the bits of one that its mask selects.
value(T, bytes) = (data = hex2bytes(bytes); GC.@preserve data unsafe_load(Ptr{T}(pointer(data))))
masked(data, mask) = join(m == 0 ? ".." : string(b & m, base=16, pad=2) for (b, m) in zip(data, hex2bytes(mask)))
function check(what, x, bytes, mask)
    data = zeros(UInt8, sizeof(x))
    GC.@preserve data unsafe_store!(Ptr{typeof(x)}(pointer(data)), x)
    report(what, masked(hex2bytes(bytes), mask), masked(data, mask))
end

layout(T, size, align, offsets) = report(replace(string(nameof(T)), "_" => " layout of ", count=1),
    (; size, align, offsets),
    (size=sizeof(T), align=Base.datatype_alignment(T), offsets=Int[fieldoffset(T, i) for i in 1:fieldcount(T)]))
"""

"Source that defines `NAME_ccall()` and `NAME_cfunction()` for a case."
function source(case)
    name, arguments, result = case["name"], case["arguments"], case["result"]
    any(in(("packed", "aligned")), case["features"]) && throw(Unsupported("layout attribute"))
    io = IOBuffer()
    types = [spell(io, a["type"], "$(name)_A$i") for (i, a) in enumerate(arguments)]
    R = result === nothing ? "Cvoid" : spell(io, result["type"], "$(name)_R")
    tuple = "(" * join(T * "," for T in types) * ")"
    make(T, v) = v === nothing ? "nothing" : "value($T, \"$(v["bytes"])\")"
    check(what, x, v) = "    check(\"$name $what\", $x, \"$(v["bytes"])\", \"$(v["mask"])\")\n"

    print(io, "\nfunction $(name)_ccall()\n    result = ccall((:$(name)_f, LIBRARY), $R, $tuple")
    print(io, (",\n        " * make(T, a) for (T, a) in zip(types, arguments))..., ")\n")
    print(io, result === nothing ? "" : check("result", "result", result), "end\n")

    print(io, "\nfunction $(name)_callee(", join(("a$(i - 1)" for i in eachindex(types)), ", "), ")\n")
    print(io, (check("argument $(i - 1)", "a$(i - 1)", a) for (i, a) in enumerate(arguments))...)
    print(io, "    return ", make(R, result), "\nend\n")
    print(io, "$(name)_cfunction() = ccall((:$(name)_call, LIBRARY), Cint, (Ptr{Cvoid},),\n")
    print(io, "    @cfunction($(name)_callee, $R, $tuple))\n")
    return String(take!(io))
end

# A crash is put down to the last step that was announced.
announce(name, step) = (println(name, " ", step); flush(stdout))

function runcase(path)
    case = readjson(path)
    name = case["name"]
    try
        text = source(case)
        write(splitext(path)[1] * ".jl", HELPERS, "\n", text)
        announce(name, "types")
        before = Core.eval(Main, :failures)
        include_string(Main, text)
        # Values of a type with another layout cannot be made from C's bytes.
        for step in (Core.eval(Main, :failures) == before ? ("ccall", "cfunction") : ())
            announce(name, step)
            Core.eval(Main, :($(Symbol(name, "_", step))()))
        end
    catch problem
        message = first(split(sprint(showerror, problem), '\n'))
        problem isa Unsupported ? announce(name, "unsupported: " * problem.what) :
        announce(name, "exception: expected none, actual " * message)
    end
    announce(name, "done")
end

const LIBRARY = abspath(ARGS[1])
include_string(Main, HELPERS)
foreach(runcase, ARGS[2:end])
