// C++ cannot pass on arguments whose types it does not know, so the entries are in assembly. Each puts its number in a
// scratch register. The common part saves the registers that may hold arguments, and asks where to go.
#include "sim/compiler/loader/lazy_calls.h"

#include <array>

#include "sim/base/diagnostic.h"

#if defined(__x86_64__)
asm(R"(
    .pushsection .text
    .p2align 4
    .globl ascsim_lazy_entries
    .hidden ascsim_lazy_entries
ascsim_lazy_entries:
    .cfi_startproc
    .set .Llazy_number, 0
    .rept 2048
    endbr64
    movl $.Llazy_number, %r11d
    jmp .Llazy_common
    .p2align 4
    .set .Llazy_number, .Llazy_number + 1
    .endr
.Llazy_common:
    .irp saved, rdi, rsi, rdx, rcx, r8, r9, rax
    pushq %\saved
    .cfi_adjust_cfa_offset 8
    .endr
    subq $128, %rsp
    .cfi_adjust_cfa_offset 128
    .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    movups %xmm\at, 16 * \at(%rsp)
    .endr
    movl %r11d, %edi
    call ascsim_lazy_target
    movq %rax, %r11
    .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    movups 16 * \at(%rsp), %xmm\at
    .endr
    addq $128, %rsp
    .cfi_adjust_cfa_offset -128
    .irp saved, rax, r9, r8, rcx, rdx, rsi, rdi
    popq %\saved
    .cfi_adjust_cfa_offset -8
    .endr
    jmp *%r11
    .cfi_endproc
    .popsection
)");
#elif defined(__aarch64__)
asm(R"(
    .pushsection .text
    .p2align 4
    .globl ascsim_lazy_entries
    .hidden ascsim_lazy_entries
ascsim_lazy_entries:
    .cfi_startproc
    .set .Llazy_number, 0
    .rept 2048
    hint 34
    movz x16, .Llazy_number
    b .Llazy_common
    .p2align 4
    .set .Llazy_number, .Llazy_number + 1
    .endr
.Llazy_common:
    stp x29, x30, [sp, -224]!
    .cfi_def_cfa_offset 224
    .cfi_offset 29, -224
    .cfi_offset 30, -216
    mov x29, sp
    .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    str q\at, [sp, 16 + 16 * \at]
    str x\at, [sp, 144 + 8 * \at]
    .endr
    str x8, [sp, 208]
    mov x0, x16
    bl ascsim_lazy_target
    mov x16, x0
    .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    ldr q\at, [sp, 16 + 16 * \at]
    ldr x\at, [sp, 144 + 8 * \at]
    .endr
    ldr x8, [sp, 208]
    ldp x29, x30, [sp], 224
    .cfi_def_cfa_offset 0
    br x16
    .cfi_endproc
    .popsection
)");
#else
#error "lazy calls are written for x86-64 and AArch64"
#endif

extern "C" void ascsim_lazy_entries();

namespace ascsim {
namespace {

// These two are as in the assembly.
constexpr std::size_t kLazyEntries = 2048;
constexpr std::size_t kLazyEntryBytes = 16;

std::array<std::function<std::uintptr_t()>, kLazyEntries> lazy_finders;
std::size_t lazy_count = 0;

}  // namespace

std::uintptr_t lazy_function(std::function<std::uintptr_t()> find) {
    if (lazy_count == kLazyEntries)
        throw Error(Code::Limit, "the host code refers to too many functions that are built on demand");
    lazy_finders[lazy_count] = std::move(find);
    return reinterpret_cast<std::uintptr_t>(&ascsim_lazy_entries) + kLazyEntryBytes * lazy_count++;
}

}  // namespace ascsim

extern "C" __attribute__((used)) std::uintptr_t ascsim_lazy_target(std::uint32_t number) {
    return ascsim::lazy_finders[number]();
}
