# Prints signature records, one JSON object a line, from Julia's reflection and
# its own code generator. docs/julia.md specifies them.
module Signatures

using InteractiveUtils: code_llvm

json(x::Union{Bool,Integer}) = string(x)
json(::Nothing) = "null"
json(x::Union{String,Symbol}) = '"' * join(escape(c) for c in string(x)) * '"'
json(x::Vector) = "[" * join(map(json, x), ",") * "]"
json(x::Dict) = "{" * join((json(k) * ":" * json(v) for (k, v) in x), ",") * "}"
escape(c) = c < ' ' || c in "\"\\" ? "\\u" * string(Int(c), base=16, pad=4) : string(c)

function class(@nospecialize T)
    T === Bool && return "bool"
    T <: Signed && return "signed"
    T <: AbstractFloat && return "float"
    T <: Ptr && return "ptr"
    T <: Core.LLVMPtr && return "llvmptr"
    return "unsigned"
end

function kind(@nospecialize T)
    T === Union{} && return "bottom"
    Base.isvarargtype(T) && return "vararg"
    T isa Union && return "union"
    if T isa DataType && T.name === Type.body.name
        return Core.Compiler.hasuniquerep(T.parameters[1]) ? "type" : "abstract"
    end
    isconcretetype(T) || return "abstract"
    isprimitivetype(T) && return "primitive"
    ismutabletype(T) && parentmodule(T) === Core && return "builtin"
    T <: Tuple && return "tuple"
    T <: VecElement && return "vecelement"
    return "struct"
end

ismutabletype(@nospecialize T) = VERSION < v"1.7" ? T.mutable : Base.ismutabletype(T)

function initialized(@nospecialize T)
    VERSION < v"1.7" ? T.ninitialized : fieldcount(T) - T.name.n_uninitialized
end

"""
Describes `T`, which lies inside the types `open`. With `brief`, Julia says
which types are inline, so nothing behind a pointer needs describing.
"""
function describe(@nospecialize(T), brief::Bool, open::Vector{Any}, behind::Bool=false)
    d = Dict{String,Any}("text" => replace(string(T), "Main.Input." => ""), "kind" => kind(T))
    if any(U -> U === T, open)
        d["kind"] = "recursive"
    elseif behind && brief
        d["kind"] = "abstract"
    elseif T isa Union
        d["members"] = Any[describe(M, brief, open) for M in Base.uniontypes(T)]
    elseif d["kind"] in ("primitive", "struct", "tuple", "vecelement")
        d["size"], d["align"] = Core.sizeof(T), Base.datatype_alignment(T)
        if isprimitivetype(T)
            d["class"] = class(T)
        else
            d["mutable"], d["min_initialized"] = ismutabletype(T), initialized(T)
            d["fields"] = Any[field(T, i, brief, Any[open; T]) for i in 1:fieldcount(T)]
            brief && (d["inline"] = Base.allocatedinline(T))
        end
    end
    return d
end

function field(@nospecialize(T), i::Int, brief::Bool, open::Vector{Any})
    isptr = !Base.allocatedinline(fieldtype(T, i))
    return Dict{String,Any}("offset" => Int(fieldoffset(T, i)), "isptr" => isptr,
                            "type" => describe(fieldtype(T, i), brief, open, isptr))
end

"The first line of the function, as compiled code has it."
function define(@nospecialize(f), @nospecialize(types))
    ir = sprint(io -> code_llvm(io, f, types; raw=true, optimize=false, debuginfo=:none))
    return String(match(r"^define .*"m, ir).match)
end

"The record of the method that matches `signature`, a tuple type that starts with the callee's."
function record(name, @nospecialize(signature); brief::Bool)
    body = Base.unwrap_unionall(signature)
    types = Any[Base.rewrap_unionall(T, signature) for T in body.parameters]
    result = last(first(Base.code_typed_by_type(signature)))
    r = Dict{String,Any}("julia" => string(VERSION), "name" => name,
                         "args" => Any[describe(T, brief, Any[]) for T in types],
                         "ret" => describe(result, brief, Any[]))
    if Base.issingletontype(types[1])
        rest = Base.rewrap_unionall(Tuple{body.parameters[2:end]...}, signature)
        r["define"] = define(types[1].instance, rest)
    end
    return json(r)
end

"The signatures that a method has been called or precompiled at, or else its own."
function signatures(method::Method)
    cache = method.specializations
    cached = cache isa Core.MethodInstance ? Any[cache] :
             Any[cache[i] for i in 1:length(cache) if isassigned(cache, i)]
    found = Any[instance.specTypes for instance in cached if instance !== nothing]
    return isempty(found) ? Any[method.sig] : found
end

"The methods that `home` has given to the functions and callable types named in `scope`."
function ownmethods(home::Module, scope::Module)
    found = Method[]
    for name in names(scope, all=scope === home)
        isdefined(scope, name) || continue
        value = getfield(scope, name)
        if value isa Function
            append!(found, methods(value, home))
        elseif scope !== home || value === home
            continue
        elseif value isa Module && parentmodule(value) === home
            append!(found, ownmethods(value))
        elseif value isa Union{DataType,UnionAll} && parentmodule(value) === home
            matches = Base._methods_by_ftype(Tuple{value,Vararg{Any}}, -1, Base.get_world_counter())
            append!(found, m.method for m in matches if m.method.module === home)
        end
    end
    return found
end

function ownmethods(home::Module)
    found = unique!([ownmethods(home, home); ownmethods(home, Base)])
    filter!(method -> !(method.name in (:eval, :include)), found)
    return sort!(found, by=method -> (method.file, method.line))
end

"Loads `file`, and writes the records of its methods to `out`."
function classify(file::String, out::String)
    home = Core.eval(Main, :(module Input end))
    Base.include(home, abspath(file))
    open(out, "w") do io
        for method in Base.invokelatest(ownmethods, home), signature in signatures(method)
            println(io, Base.invokelatest(record, method.name, signature; brief=true))
        end
    end
end

end
