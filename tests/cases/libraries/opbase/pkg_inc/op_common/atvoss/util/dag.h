// Our own header, at the place by which a checkout of atvoss is known.
#pragma once
