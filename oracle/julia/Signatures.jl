# Prints signature records, one JSON object a line, from Julia's reflection and
# its own code generator. docs/julia.md specifies them.
module Signatures

using InteractiveUtils: code_llvm

quoted(x) = "\"" * replace(string(x), r"[\"\\\x00-\x1f]" => escape) * "\""
escape(s) = "\\u" * string(Int(s[1]), base=16, pad=4)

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

# A plain type has one description wherever it is, and tuples repeat them often.
const plain = IdDict{Any,String}()

"""
Describes `T`, which lies inside the types `open`. With `brief`, Julia says
which types are inline, so nothing behind a pointer needs describing.
"""
function describe(@nospecialize(T), brief::Bool, open::Vector{Any}, behind::Bool=false)
    haskey(plain, T) && return plain[T]
    is = objectid(T) in open ? "recursive" : behind && brief ? "abstract" : kind(T)
    text = """{"text":$(quoted(replace(string(T), "Main.Input." => ""))),"kind":"$is\""""
    if is == "union"
        members = String[describe(M, brief, open) for M in Base.uniontypes(T)]
        text *= ""","members":[$(join(members, ","))]"""
    elseif is in ("primitive", "struct", "tuple", "vecelement")
        text *= ""","size":$(Core.sizeof(T)),"align":$(Base.datatype_alignment(T)),"""
        text *= is == "primitive" ? """"class":"$(class(T))\"""" : layout(T, brief, open)
    end
    text *= "}"
    isbitstype(T) && (plain[T] = text)
    return text
end

function layout(@nospecialize(T), brief::Bool, open::Vector{Any})
    push!(open, objectid(T))
    fields = String[]
    for i in 1:fieldcount(T)
        isptr = !Base.allocatedinline(fieldtype(T, i))
        type = describe(fieldtype(T, i), brief, open, isptr)
        push!(fields, """{"offset":$(fieldoffset(T, i)),"isptr":$isptr,"type":$type}""")
    end
    pop!(open)
    hint = brief ? """"inline":$(Base.allocatedinline(T)),""" : ""
    return """$hint"mutable":$(ismutabletype(T)),"min_initialized":$(initialized(T)),"fields":[$(join(fields, ","))]"""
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
    arguments = String[describe(T, brief, Any[]) for T in types]
    text = """{"julia":"$VERSION","name":$(quoted(name)),"args":[$(join(arguments, ","))],"""
    if Base.issingletontype(types[1])
        rest = Base.rewrap_unionall(Tuple{body.parameters[2:end]...}, signature)
        text *= """"define":$(quoted(define(types[1].instance, rest))),"""
    end
    return text * """"ret":$(describe(result, brief, Any[]))}"""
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
        if value isa Function && !(value isa Core.Builtin)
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
