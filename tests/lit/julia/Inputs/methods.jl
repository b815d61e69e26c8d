struct Named
    id::Int64
    name::String
end

function meta(a, out, cond)
    if cond
        out[] = a
    end
end
println("output of the file itself: ", meta(1.5, Ref(0.0), true))

rename(x::Named, ::Nothing, id::Int64) = Named(id, x.name)

many(a::String, b::String, c::String) = a

spread(xs...) = xs[1]

open_ended(x::Union{T,Nothing}, y::Int) where {T} = T

struct Scale
    by::Float64
end
(s::Scale)(x::Float64) = s.by * x

struct Tagged{Tag,T}
    value::T
end
struct Hidden
    id::Int64
    text::Tagged{Hidden,String}
end
hidden(x::Hidden, n::Int8) = x
Base.:+(a::Scale, b::Scale) = Scale(a.by + b.by)
