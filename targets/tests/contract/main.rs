//! What every machine and medium must do, played on its simulator.

mod cases;
mod foreign;
mod other_compilers;
