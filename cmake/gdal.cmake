# The GDAL module, and how the code that loads it (src/files/formats/gdal_module.c) is told where it is.

option(ASTAR_WITH_GDAL "Use libgdal-dev if it is there" ON)
if(ASTAR_WITH_GDAL AND UNIX)
  find_path(ASTAR_GDAL_INCLUDE_DIR gdal.h PATH_SUFFIXES gdal)
  find_library(ASTAR_gdal_LIBRARY gdal)
  find_path(ASTAR_PROJ_INCLUDE_DIR geodesic.h)
  find_library(ASTAR_proj_LIBRARY proj)
endif()

set(gdal_module_dir ${CMAKE_INSTALL_LIBDIR}/astar)

if(ASTAR_WITH_GDAL AND ASTAR_GDAL_INCLUDE_DIR AND ASTAR_gdal_LIBRARY AND ASTAR_PROJ_INCLUDE_DIR
   AND ASTAR_proj_LIBRARY)
  find_package(Threads REQUIRED)
  astar_sources(sources files/gdal)
  add_library(astar_gdal MODULE ${sources})
  astar_configure(astar_gdal)
  target_include_directories(astar_gdal PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(astar_gdal SYSTEM PRIVATE ${ASTAR_GDAL_INCLUDE_DIR} ${ASTAR_PROJ_INCLUDE_DIR})
  target_compile_definitions(astar_gdal PRIVATE _GNU_SOURCE)
  target_link_libraries(astar_gdal PRIVATE ${ASTAR_gdal_LIBRARY} ${ASTAR_proj_LIBRARY} Threads::Threads m)
  # A function that this version of GDAL lacks must fail the build, and not the first call.
  target_compile_options(astar_gdal PRIVATE -Werror=implicit-function-declaration)
  set_target_properties(astar_gdal PROPERTIES
    PREFIX "" SUFFIX .so C_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)
  if(NOT top_level AND NOT ASTAR_INSTALL)
    set_target_properties(astar_gdal PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
elseif(ASTAR_WITH_GDAL)
  message(STATUS "astar: building without libgdal-dev")
endif()

# Lets a library that holds src/files/formats load the module.
function(astar_use_gdal_module target)
  if(NOT TARGET astar_gdal)
    return()
  endif()
  add_dependencies(${target} astar_gdal)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/astar)
  file(RELATIVE_PATH from_program ${CMAKE_INSTALL_FULL_BINDIR} ${folder})
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/files/formats/gdal_module.c PROPERTIES
    COMPILE_DEFINITIONS "GDAL_MODULE_FOLDER=\"${folder}\";GDAL_MODULE_FROM_PROGRAM=\"${from_program}\"")
  target_compile_definitions(${target} PRIVATE HAVE_GDAL)
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
  if(CMAKE_DL_LIBS)
    set_property(TARGET ${target} APPEND PROPERTY ASTAR_LINK_FLAGS -l${CMAKE_DL_LIBS})
  endif()

  # A shared library and our own program find the module from their own place. Any other program
  # that links the static library gets the module's folder as a run path.
  get_target_property(type ${target} TYPE)
  if(type STREQUAL STATIC_LIBRARY)
    set(is_other "$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,astar_program>>")
    if(NOT IS_ABSOLUTE ${gdal_module_dir})
      set(folder "$<INSTALL_PREFIX>/${gdal_module_dir}")
    endif()
    target_link_options(${target} INTERFACE
      "$<BUILD_INTERFACE:$<${is_other}:LINKER:-rpath,$<TARGET_FILE_DIR:astar_gdal>>>"
      "$<INSTALL_INTERFACE:LINKER:-rpath,${folder}>")
    set_property(TARGET ${target} APPEND PROPERTY ASTAR_LINK_FLAGS [[-Wl,-rpath,${libdir}/astar]])
  endif()
endfunction()
