# The library and its binding as one WebAssembly module. scripts/web builds it.
cmake_minimum_required(VERSION 3.18)
project(astar_web LANGUAGES C)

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

# The package must be small, so only the code that fills the time of a query is built for speed.
foreach(target astar astar_formats)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()
file(GLOB hot ../src/search/fast/*.c ../src/search/field/kernel*.c)
set_property(SOURCE ${hot} TARGET_DIRECTORY astar APPEND PROPERTY COMPILE_OPTIONS -O2)

file(GLOB sources CONFIGURE_DEPENDS binding/*.c)
add_executable(binding ${sources})
astar_configure(binding)
set_target_properties(binding PROPERTIES OUTPUT_NAME astar SUFFIX .wasm)
target_include_directories(binding PRIVATE ../src)
target_link_libraries(binding PRIVATE astar_formats)

# JavaScript calls these directly. The binding marks its own functions.
set(exports malloc free astar_status_text astar_version astar_generator_name
    astar_generator_cut_corners astar_heuristic_name astar_cut_corners_name astar_step_cost_name
    astar_ties_name astar_outcome_name astar_grid_width astar_grid_height astar_map_destroy
    astar_world_destroy astar_world_refresh astar_pose_gear astar_field_destroy
    astar_field_horizon astar_field_begin_refresh astar_field_layer astar_fleet_destroy
    astar_fleet_add_random astar_fleet_remove astar_fleet_step)
list(TRANSFORM exports PREPEND LINKER:--export=)
target_link_options(binding PRIVATE ${exports} -mexec-model=reactor
  LINKER:--strip-all,--stack-first,-z,stack-size=1048576)
