"""Libraries and operator packages through the stand-in for the toolkit, and the package's own installation."""
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from ascsim._worker import find_program

HEAD = "cmake_minimum_required(VERSION 3.16)\n"
CALLER = """
import ascsim, ctypes, numpy as np, sys
x = ascsim.to_device(np.ones(8, np.float32))
pointer = ctypes.c_void_p(x.ctypes.data)
ctypes.CDLL(sys.argv[1]).call_scale(pointer, pointer, ctypes.c_float(5), 8, None)
print(x[7], ascsim.synchronize().summary["chip"])
"""
ACLNN_MAIN = """
#include <cstdio>
#include "acl/acl.h"
#include "aclnn_some_outputs.h"
int main() {
    aclrtSetDevice(0);
    float values[16] = {42};
    const int64_t shape = 16;
    void* memory[3];
    aclTensor* tensors[3];
    for (int i = 0; i < 3; ++i) {
        aclrtMalloc(&memory[i], 64, ACL_MEM_MALLOC_HUGE_FIRST);
        tensors[i] = aclCreateTensor(&shape, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, &shape, 1, memory[i]);
    }
    aclrtMemcpy(memory[0], 64, values, 64, ACL_MEMCPY_HOST_TO_DEVICE);
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    aclnnSomeOutputsGetWorkspaceSize(tensors[0], 16, 16, tensors[1], tensors[2], &size, &executor);
    aclnnSomeOutputs(nullptr, size, executor, nullptr);
    aclrtSynchronizeDevice();
    aclrtMemcpy(&values[1], 4, memory[2], 4, ACL_MEMCPY_DEVICE_TO_HOST);
    printf("got %g\\n", values[1]);
}
"""


@pytest.fixture
def shell(tmp_path):
    """Writes the files, and runs the commands with only the environment changed."""
    def run(commands, files, status=0):
        for name, text in {"caller.py": CALLER, **files}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        toolkit = Path(find_program()).parent / "share/ascsim/toolkit"
        end = subprocess.run(["bash", "-ec", f'source "$0/set_env.sh"; {commands}', toolkit], cwd=tmp_path, text=True,
                             capture_output=True,
                             env={**os.environ, "ASCSIM_OPP_PATH": str(tmp_path / "opp"), "PYTHON": sys.executable})
        assert end.returncode == status, end.stdout + end.stderr
        return end.stdout + end.stderr
    return run


def test_cmake_makes_shared_libraries_for_ctypes_and_leaves_other_targets_native(shell, root):
    source = root / "tests/python/library.cpp"
    output = shell("cmake -B b -DCMAKE_ASC_ARCHITECTURES=dav-2201; cmake --build b; cmake --install b --prefix out;"
                   "$PYTHON caller.py out/lib/libold.so; $PYTHON caller.py b/libnew.so; head -c 4 b/tool", {
                       "CMakeLists.txt": HEAD + f"""project(sample CXX)
                           set(SOC_VERSION Ascend910B4)
                           include($ENV{{ASCEND_HOME_PATH}}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
                           ascendc_library(old SHARED {source})
                           add_library(new SHARED new.asc)
                           add_library(platform STATIC tool.cpp)
                           add_executable(tool tool.cpp)
                           target_link_libraries(tool platform)""",
                       "new.asc": f'#include "{source}"', "tool.cpp": "int main() {}"})
    assert "5.0 910B4\n5.0 910B1\n\x7fELF" in output


def test_the_cpu_run_mode_takes_the_branches_of_the_twin(shell):
    output = shell("cmake -B b; cmake --build b; b/demo", {
        "CMakeLists.txt": HEAD + """project(sample CXX)
            find_package(tikicpulib REQUIRED)
            add_library(kernels SHARED greet.cpp)
            target_link_libraries(kernels PUBLIC tikicpulib::Ascend310P3)
            add_executable(demo main.cpp)
            target_link_libraries(demo PRIVATE $<BUILD_INTERFACE:ascendcl> kernels)""",
        "greet.cpp": """#include "kernel_operator.h"
            extern "C" __global__ __aicore__ void greet(int32_t n) { AscendC::printf("got %d\\n", n); }""",
        "main.cpp": """#ifdef ASCENDC_CPU_DEBUG
            #include "tikicpulib.h"
            extern "C" __global__ __aicore__ void greet(int32_t n);
            int main() { ICPU_RUN_KF(greet, 1, 42); }
            #endif"""})
    assert "got 42" in output and "greet on 310P3" in output


def test_bisheng_makes_a_library_that_a_native_program_links_and_a_race_fails_it(shell, root):
    output = shell(f"""g++ -c -fPIC helper.cpp
        bisheng -c {root}/tests/python/library.cpp --cce-aicore-arch=dav-c220-vec -O2
        bisheng -fPIC -shared library.o helper.o -lruntime -lascendcl -o libraces.so
        g++ main.cpp -L. -lraces -Wl,-rpath,$PWD -o main; ./main""", {
        "helper.cpp": 'extern "C" int helper() { return 7; }',
        "main.cpp": """#include <cstdio>
            #include <dlfcn.h>
            extern "C" { void call_unordered(void*); int helper(); }
            int main() {
                void* x = nullptr;
                reinterpret_cast<int (*)(int)>(dlsym(RTLD_DEFAULT, "aclrtSetDevice"))(0);
                reinterpret_cast<int (*)(void**, long, int)>(dlsym(RTLD_DEFAULT, "aclrtMalloc"))(&x, 64, 0);
                call_unordered(x);
                printf("helper %d\\n", helper());
            }"""}, status=1)
    assert "helper 7" in output and "error[race]" in output


@pytest.mark.parametrize("kind, install, finding, library", [
    ("RUN", "cmake --build op/b --target package; op/b/custom_opp_*.run", "", "cust_opapi"),
    ("STATIC", "cmake --install op/b", "find_package(ours REQUIRED PATHS ../out)", "ours::ours")])
def test_an_operator_package_is_built_installed_and_linked(shell, root, kind, install, finding, library):
    project = root / "tests/python/some_outputs"
    output = shell(f"cmake -S op -B op/b; cmake --build op/b --target binary; {install};"
                   "cmake -S app -B b; cmake --build b; b/app", {
                       "op/CMakeLists.txt": HEAD + f"""project(op NONE)
                           find_package(ASC REQUIRED)
                           npu_op_package(ours TYPE {kind} CONFIG INSTALL_PATH ${{CMAKE_SOURCE_DIR}}/../out)
                           npu_op_code_gen(SRC host.cpp PACKAGE ours OUT_DIR ${{ASCEND_AUTOGEN_PATH}})
                           npu_op_library(cust_optiling TILING host.cpp)
                           target_compile_definitions(cust_optiling PRIVATE SLOT=1)
                           npu_op_kernel_options(kernels ALL OPTIONS -DTILE=16)
                           npu_op_kernel_sources(kernels OP_TYPE SomeOutputs KERNEL_FILE device.cpp)
                           npu_op_kernel_library(kernels SRC_BASE ${{CMAKE_SOURCE_DIR}} TILING_LIBRARY cust_optiling)
                           npu_op_package_add(ours LIBRARY cust_optiling kernels)""",
                       "op/host.cpp": (project / "op_host/some_outputs.cpp").read_text().replace("(1))", "(SLOT))"),
                       "op/device.cpp": (project / "op_kernel/some_outputs.cpp").read_text().replace("16", "TILE"),
                       "app/main.cpp": ACLNN_MAIN,
                       "app/CMakeLists.txt": HEAD + f"""project(app CXX)
                           {finding}
                           add_executable(app main.cpp)
                           target_link_libraries(app PRIVATE {library})"""})
    assert "got 42" in output


def test_a_project_for_the_ai_cpu_is_told_why_it_cannot_build(shell):
    output = shell("cmake -B b", {"CMakeLists.txt": HEAD + "project(p NONE)\nfind_package(AICPU REQUIRED)"}, status=1)
    assert "unsupported: ascsim simulates the AI Core" in output


def test_a_wheel_has_the_package_and_its_plug_in(root, tmp_path):
    pytest.importorskip("wheel")
    shutil.copy(root / "pyproject.toml", tmp_path)
    shutil.copytree(root / "sim/python", tmp_path / "sim/python")
    script = "import setuptools.build_meta as backend; backend.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(next((tmp_path / "dist").iterdir())) as wheel:
        names = wheel.namelist()
        assert {f"ascsim/{file.name}" for file in (root / "sim/python/ascsim").glob("*.*")} <= set(names)
        assert b"pytest11" in wheel.read(next(name for name in names if name.endswith("entry_points.txt")))
