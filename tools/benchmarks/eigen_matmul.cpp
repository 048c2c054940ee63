// The baseline of a matrix product: float factors of the given side, multiplied by Eigen on one thread. Filling them
// costs next to nothing.
#include <Eigen/Core>
#include <cstdio>
#include <cstdlib>

int main(int count, char** arguments) {
    const long side = count > 1 ? std::strtol(arguments[1], nullptr, 10) : 1024;
    const Eigen::MatrixXf left = Eigen::VectorXf::LinSpaced(side, -1, 1).replicate(1, side);
    const Eigen::MatrixXf right = Eigen::VectorXf::LinSpaced(side, 0, 1).replicate(1, side);
    const Eigen::MatrixXf product = left * right;
    std::printf("%g\n", product.trace());
}
