// It registers itself, and nothing calls it.
int& Registered();

#define MM_REGISTER_ANSWER(type, answer) static const int type = Registered() = answer
MM_REGISTER_ANSWER(Lender, 7);
