"""Builds, installs and uses the project from outside the checkout, as its users do."""

import re
import shutil

from support import MAPS, ROOT, Case

QUICK = "-DCMAKE_BUILD_TYPE=None -DASTAR_BUILD_TESTS=OFF"
README_EXAMPLE = re.search(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
EXAMPLE_PRINTS = "found: cost 30.970563, 27 cells\n"
READS_A_ROS_MAP = """#include <astar/astar.h>
#include <astar/formats.h>
int main(int, char **arguments) {
    astar_options options = ASTAR_OPTIONS_INIT;
    astar_result result = ASTAR_RESULT_INIT;
    astar_index_options index = ASTAR_INDEX_OPTIONS_INIT;
    astar_generate_options generate = ASTAR_GENERATE_OPTIONS_INIT;
    astar_read_options read = ASTAR_READ_OPTIONS_INIT;
    astar_map *map = nullptr;
    if (astar_formats_load(arguments[1], &read, &map, nullptr) != ASTAR_OK) return 1;
    printf("%d\\n", astar_grid_width(map->grid));
    astar_rules rules = ASTAR_RULES_INIT;
    return !(options.weight && !result.path && index.neighbours && generate.seed && rules.unit.square);
}"""


class ProjectCase(Case):
    def setUp(self):
        super().setUp()
        self.write("app/main.c", README_EXAMPLE)
        self.write("app/ros.cpp", READS_A_ROS_MAP)

    def build_consumer(self, gets_astar, options=""):
        self.write(
            "app/CMakeLists.txt",
            f"""cmake_minimum_required(VERSION 3.16)
            project(app C CXX)
            enable_testing()
            {gets_astar}
            add_executable(main main.c)
            target_link_libraries(main astar::astar)
            add_executable(ros ros.cpp)
            target_link_libraries(ros astar::formats)""",
        )
        self.shell(
            f"cmake -S app -B app/build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON {options}; cmake --build app/build -j 2"
        )
        self.assertEqual(self.shell("app/build/main").stdout, EXAMPLE_PRINTS)
        self.assertEqual(self.shell(f"app/build/ros '{MAPS}/office.yaml'").stdout, "100\n")
        self.assertEqual(self.shell(f"app/build/ros '{MAPS}/valley.tif'").stdout, "120\n")


class Installed(ProjectCase):
    def install_and_use(self, options):
        self.shell(f"""cmake -S '{ROOT}' -B build {QUICK} {options}; cmake --build build -j 2
                       cmake --install build --prefix "$PWD/first"; mv first moved""")
        self.assertIn("cost: 30.970563", self.shell("moved/bin/astar --map rooms").stdout)
        self.assertIn("units: map", self.shell(f"moved/bin/astar --map '{MAPS}/valley.tif'").stdout)
        self.build_consumer("find_package(astar 0.1 REQUIRED)", '-DCMAKE_PREFIX_PATH="$PWD/moved"')
        printed = self.shell(f"""export PKG_CONFIG_PATH=moved/lib/pkgconfig LD_LIBRARY_PATH=moved/lib
            cc -std=c11 -Wall -Wextra -Wpedantic -Werror app/main.c $(pkg-config --cflags --libs astar) -o main
            c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror app/ros.cpp $(pkg-config --cflags --libs astar-formats) -o ros
            ./main; ./ros '{MAPS}/office.yaml'; ./ros '{MAPS}/valley.tif'""").stdout
        self.assertEqual(printed, EXAMPLE_PRINTS + "100\n120\n")

    def use_the_manuals_examples(self):
        examples = re.findall(r"```c\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)
        checked = "".join(
            f"{{ {example} assert(result.outcome == ASTAR_FOUND); result.outcome = ASTAR_LIMIT; }}"
            for example in examples
        )
        self.write(
            "manual.c",
            f"""#include <assert.h>
            #include <astar/astar.h>
            #include <astar/formats.h>
            int main(void) {{
                astar_grid *grid; astar_planner *planner; astar_result result = ASTAR_RESULT_INIT;
                astar_point start = {{0, 0}}, goal = {{19, 19}};
                astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &grid); astar_planner_create(grid, &planner);
                {checked}
            }}""",
        )
        printed = self.shell(f"""cc -Wall -Werror manual.c $(PKG_CONFIG_PATH=moved/lib/pkgconfig pkg-config --cflags --libs astar-formats)
                                 ln -s '{MAPS}' maps; ./a.out""").stdout
        self.assertIn("drive to", printed)

    def test_static_libraries_and_packages(self):
        self.install_and_use("")
        self.use_the_manuals_examples()
        symbols = self.shell(
            "nm --defined-only --extern-only -j moved/lib/libastar*.a"
        ).stdout.split()
        self.assertEqual([name for name in symbols if not name.startswith("astar_")], [])
        self.shell(
            "cd build; cpack; dpkg-deb -x astar_*.deb ../deb; mkdir ../tar; tar xf astar-*.tar.gz -C ../tar --strip-components 1"
        )
        self.assertIn("libpng", self.shell("dpkg-deb -f build/astar_*.deb Depends").stdout)
        self.assertNotIn("gdal", self.shell("dpkg-deb -f build/astar_*.deb Depends").stdout)
        self.assertRegex(
            self.shell("dpkg-deb -f build/astar_*.deb Recommends").stdout, r"^libgdal\d+$"
        )
        self.shell("rm -r build moved")
        for prefix in ("deb/usr", "tar"):
            self.assertIn(
                "units: map", self.shell(f"{prefix}/bin/astar --map '{MAPS}/valley.tif'").stdout
            )
            self.assertIn("cost: 30.970563", self.shell(f"{prefix}/bin/astar --map rooms").stdout)
            for name in (
                "include/astar/astar.h",
                "share/man/man1/astar.1",
                "share/bash-completion/completions/astar",
            ):
                self.assertGreater((self.folder / prefix / name).stat().st_size, 0)

    def test_shared_libraries_export_the_headers_functions_alone(self):
        self.install_and_use("-DBUILD_SHARED_LIBS=ON")
        paths = [*ROOT.glob("include/astar/*.h"), *ROOT.glob("src/**/*.h")]
        headers = "".join(path.read_text() for path in paths)
        exported = self.shell("nm --dynamic --defined-only -j moved/lib/libastar*.so").stdout
        self.assertEqual(
            set(re.findall(r"^\w+$", exported, re.M)),
            set(re.findall(r"^ASTAR_(?:API|INTERNAL) [^(]*?(\w+)\(", headers, re.M)),
        )
        dynamic = self.shell("readelf -d moved/lib/libastar.so").stdout
        self.assertEqual(
            set(re.findall(r"\[(lib\w+)\.so\.\d+\]", dynamic)), {"libastar", "libc", "libm"}
        )


class Embedded(ProjectCase):
    def assertNothingLeaks(self):
        self.assertIn("Total Tests: 0", self.shell("cd app/build; ctest -N").stdout)
        self.assertEqual(self.shell("find app/build -type f -name astar").stdout, "")
        self.assertIn(
            "CMAKE_BUILD_TYPE:STRING=\n", (self.folder / "app/build/CMakeCache.txt").read_text()
        )
        command = self.shell(
            """jq -r '.[] | select(.file | endswith("app/main.c")).command' app/build/compile_commands.json"""
        ).stdout
        self.assertEqual(re.findall(r" -\w", command), [" -I", " -o", " -c"])

    def test_add_subdirectory(self):
        self.build_consumer(f'add_subdirectory("{ROOT}" astar)')
        self.assertNothingLeaks()

    def test_a_parents_flags_change_no_result(self):
        flags = "'-DCMAKE_C_FLAGS=-O2 -ffast-math -march=native' -DCMAKE_UNITY_BUILD=ON"
        self.build_consumer(
            f'add_subdirectory("{ROOT}" astar)', f"{flags} -DASTAR_BUILD_PROGRAM=ON"
        )
        command = "astar compare --map random --size 60 --seeds 1-30 --margin 1.5 --smooth --paths --format json"
        theirs, ours = (
            self.shell(f"{folder}{command} | jq -c 'del(.time_us, .build_ms)'").stdout
            for folder in ("app/build/astar/", "")
        )
        self.assertEqual(theirs, ours)

    def test_fetch_content_from_a_git_url(self):
        shutil.copytree(
            ROOT,
            self.folder / "origin",
            ignore=shutil.ignore_patterns(".git", "build", "build-*", "node_modules"),
        )
        self.shell(
            "cd origin; git init -q -b main; git add .; git -c user.name=test -c user.email=test@localhost commit -qm copy"
        )
        self.build_consumer(f"""include(FetchContent)
            FetchContent_Declare(astar GIT_REPOSITORY "file://{self.folder}/origin" GIT_TAG main)
            FetchContent_MakeAvailable(astar)""")
        self.assertNothingLeaks()


class Bare(Case):
    def test_without_optional_libraries_each_feature_names_its_package(self):
        without = " ".join(
            f"-DASTAR_WITH_{name}=OFF"
            for name in ("PNG", "YAML", "GIF", "NCURSES", "GDAL", "JPEG", "STB")
        )
        self.shell(
            f"cmake -S '{ROOT}' -B build {QUICK} {without}; cmake --build build -j 2; astar map --map rooms --image in.png"
        )
        self.assertIn("cost: 30.970563", self.shell("build/astar --map rooms --image a.svg").stdout)
        for arguments, package in (
            ("view", "libncurses-dev"),
            ("--map rooms --image a.png", "libpng-dev"),
            ("--map in.png", "libpng-dev"),
            ("--map rooms --image a.gif", "libgif-dev"),
            (f"--map '{MAPS}/valley.tif'", "libgdal-dev"),
            (f"--map '{MAPS}/office.yaml'", "libyaml-dev"),
        ):
            self.assertIn(package, self.shell(f"build/astar {arguments}", status=2).stderr)
