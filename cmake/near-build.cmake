# Writes OUTPUT, a header that defines NEAR_BUILD as a digest of SETTINGS and the contents of FILES.
set(digests "${SETTINGS}")
foreach(path IN LISTS FILES)
  file(SHA256 "${path}" digest)
  string(APPEND digests " ${digest}")
endforeach()
string(SHA256 digest "${digests}")
file(WRITE "${OUTPUT}" "#define NEAR_BUILD \"${digest}\"\n")
