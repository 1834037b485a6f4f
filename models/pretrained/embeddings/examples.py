"""Sentences to compare and to search. All are model-written."""

TRANSLATIONS = """\
I love cats.
我很喜歡貓。
It is raining hard.
外面下著大雨。
The exam was hard.
這次考試好難。"""

TRAPS = """\
The dog bit the man.
The man bit the dog.
I like this film.
I don't like this film.
這部電影很好看。
這部電影不好看。"""

NOTICES = """\
圖書館平日開放到晚上九點。
Books may be borrowed for two weeks.
身體不舒服的同學請到健康中心休息。
The cafeteria serves noodles and rice from noon.
颱風來襲，明天停止上課。
The basketball team practises in the gym on Fridays.
撿到的錢包和手機請交到學務處。
The last bus to the railway station leaves at ten.
吉他社正在招募新成員，不會彈也歡迎。
The final maths exam is on Monday morning.
家境清寒的學生可以申請獎學金。
Forgotten Wi-Fi passwords can be reset in the computer room.
寶特瓶和紙類請分開回收。
Bicycles must be parked behind the main gate.
畢業旅行要去墾丁海邊玩三天。
The art club is showing its paintings in the hall."""

# An id, the question, and the line of NOTICES that answers it
QUESTIONS = {
    "hungry": ("肚子餓了，哪裡有東西吃？", 3),
    "music": ("I want to learn a musical instrument", 8),
    "internet": ("我連不上網路", 11),
    "storm": ("Is school closed because of the storm?", 4),
    "money": ("I can't afford my tuition", 10),
    "ill": ("I feel sick and have a headache", 2),  # the model gets this one wrong
}
