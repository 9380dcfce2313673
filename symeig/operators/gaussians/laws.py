"""What is taken on trust of Gaussian vectors. None of it needs an invertible covariance, but for the density."""

from symeig.core.building import derivative, multiply, node, sum_over
from symeig.core.formulas import eq, for_all, implies, positive_definite
from symeig.core.symbols import function, index, size, vector
from symeig.kernel.calculus import SLOPES
from symeig.kernel.cited import CITED, LAWS, A, C, Citation, a, b, m, n, one, x, y
from symeig.kernel.normal_form import FORMS, as_atom
from symeig.operators.exponentials.meaning import exp
from symeig.operators.gaussians.meaning import chi_squared, gaussian, gaussian_density, log_density, normal
from symeig.operators.integrals.meaning import integral
from symeig.operators.probability.laws import h, s, u
from symeig.operators.probability.meaning import (
    covariance,
    determined,
    expectation,
    independent,
    integrable,
    random_variable,
)

w, v, j = random_variable("w", m), vector("v", n), index("j", size("N"))
member, weight, height = random_variable("z", m, each=j), function("G", j, rows=n, columns=m), gaussian_density(x, y, A)

FORMS.add(density=as_atom)
SLOPES.add(density=lambda d, term, *arguments: multiply(term, d(log_density(*arguments))))

LAWS.add(normal_density=eq(height, exp(log_density(x, y, A))))
CITED.add(
    affine_gaussian=Citation(
        "affine maps of Gaussians",
        "A constant is Gaussian, and so is an affine function of a Gaussian vector.",
        normal(y) & implies(normal(w), normal(multiply(C, w) + y)),
    ),
    gaussian_sum=Citation(
        "sums of independent Gaussians",
        "A sum of independent Gaussian vectors is Gaussian.",
        implies(node("apart", a, b) & determined(s, a) & determined(u, b) & normal(s) & normal(u), normal(s + u))
        & implies(
            independent(member, over=j) & for_all(j, normal(member)), normal(sum_over(j, weight(j) * member) + y)
        ),
    ),
    stein=Citation(
        "Stein's lemma",
        r"For a Gaussian vector $s$ and a polynomial $h$, the mean of $h(s)$ exists, and "
        r"$\mathbb{E}[s h(s)] = \mathbb{E}[s] \mathbb{E}[h(s)] + \operatorname{Cov}(s) \mathbb{E}[\nabla h(s)]$.",
        implies(
            normal(s) & node("polynomial", v, h(v)),
            integrable(h(s))
            & eq(
                expectation(s * h(s)),
                expectation(s) * expectation(h(s)) + covariance(s) @ expectation(derivative(h(v), v, s)),
            ),
        ),
    ),
    lognormal_mean=Citation(
        "the moment generating function of a Gaussian",
        r"For a Gaussian scalar $f$, $\mathbb{E}[e^f] = e^{\mathbb{E}[f] + \operatorname{Var}(f)/2}$.",
        implies(
            normal(f := random_variable("f")),
            integrable(exp(f)) & eq(expectation(exp(f)), exp(expectation(f) + covariance(f) / 2)),
        ),
    ),
    chi_squared=Citation(
        "the definition of the χ² distribution",
        r"The squared norm of a standard Gaussian vector in $\mathbb{R}^n$ is $\chi^2_n$.",
        implies(gaussian(s, 0, one), chi_squared(s.T @ s, n)),
    ),
    gaussian_integral=Citation(
        "the Gaussian integral",
        "The normal density integrates to 1, and its parameters are its mean and its covariance.",
        implies(
            positive_definite(A),
            eq(integral(height, x), 1)
            & eq(integral(height * x, x), y)
            & eq(integral(height * multiply(x - y, (x - y).T), x), A)
            & node("converges", x, height),
        ),
    ),
)
