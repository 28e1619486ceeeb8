# cmake -DROOT=<folder> -DHEADERS=<list> -DOUTPUT=<file> -P embed_headers.cmake
# Writes the definition of kernel_headers(), with each header's text as a string.
set(entries "")
foreach(name IN LISTS HEADERS)
  file(READ ${ROOT}/${name} text)
  string(REPLACE ../include/ "" name ${name})
  string(APPEND entries "      {\"${name}\", R\"header(${text})header\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"gpu/blueprint.hpp\"

const std::vector<brickfield::gpu_kernel::Header>& brickfield::gpu_kernel::kernel_headers() {
  static const std::vector<Header> headers{
${entries}  };
  return headers;
}
")
