// Gives the targets that own a precompiled header something to compile.
