# The library and the page's binding as one WebAssembly module. scripts/web builds it.
cmake_minimum_required(VERSION 3.16)
project(astar_playground LANGUAGES C)

# The browser decodes pictures, so none of the optional libraries is needed.
foreach(library PNG YAML JPEG STB GDAL)
  set(ASTAR_WITH_${library} OFF CACHE BOOL "")
endforeach()
add_subdirectory(.. library EXCLUDE_FROM_ALL)
set_target_properties(astar astar_formats PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# There is no file system here, so the code that replaces files safely cannot be compiled.
get_target_property(sources astar_formats SOURCES)
list(FILTER sources EXCLUDE REGEX "/file_set\\.c$")
set_target_properties(astar_formats PROPERTIES SOURCES "${sources}")

add_executable(binding binding/maps.c binding/searches.c)
astar_configure(binding)
set_target_properties(binding PROPERTIES OUTPUT_NAME astar SUFFIX .wasm)
target_include_directories(binding PRIVATE ../src)
target_link_libraries(binding PRIVATE astar_formats)

# The page calls these directly. The binding marks its own functions.
set(exports malloc free astar_generator_name astar_generator_cut_corners astar_heuristic_name
            astar_cut_corners_name astar_ties_name astar_outcome_name)
list(TRANSFORM exports PREPEND LINKER:--export=)
target_link_options(binding PRIVATE ${exports} -mexec-model=reactor
  LINKER:--strip-all,--stack-first,-z,stack-size=1048576)
