# The libFuzzer targets. Only the lowering is instrumented, so only it gives
# feedback. `fuzzers` builds all three.

set(ABISMITH_FUZZ_FLAGS "-O1 -gline-tables-only -fno-omit-frame-pointer \
-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
  CACHE STRING "Flags that instrument the lowering in the libFuzzer targets")
set(ABISMITH_FUZZ_ENGINE -fsanitize=fuzzer
  CACHE STRING "The flag or library that gives those targets their main")
separate_arguments(flags UNIX_COMMAND "${ABISMITH_FUZZ_FLAGS}")
separate_arguments(engine UNIX_COMMAND "${ABISMITH_FUZZ_ENGINE}")

abismith_instrumented_lowering(abismith-lowering-fuzzed ${flags})
add_custom_target(fuzzers)

function(abismith_fuzzer name main folder)
  abismith_sources(sources ${folder})
  add_executable(${name} EXCLUDE_FROM_ALL ${main} Engine.cpp ${sources})
  abismith_configure(${name} LLVM)
  target_link_libraries(${name}
    PRIVATE abismith-lowering-fuzzed abismith-fuzz ${engine})
  target_link_options(${name} PRIVATE ${flags})
  add_dependencies(fuzzers ${name})
endfunction()

abismith_fuzzer(fuzz-classify Classify.cpp cases)
abismith_fuzzer(fuzz-execute Execute.cpp cases)
abismith_fuzzer(fuzz-lower Lower.cpp ir)
