// Where the strategies of another operator leave their answer.
int& Registered() {
    static int answer = 0;
    return answer;
}
