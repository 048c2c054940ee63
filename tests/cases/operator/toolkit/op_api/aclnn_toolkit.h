// Stands for an aclnn interface that is written by hand. It is never compiled.
#pragma once
