"""Sentences chosen to show successes and failures. None is among the training sentences."""

# Model-written English, with a model-written translation for teacher forcing.
EXAMPLES = {
    "bike": ("My sister bought a new bike yesterday.", "我姊姊昨天買了一輛新的腳踏車。"),
    "cats": ("I like cats.", "我喜歡貓。"),
    "phone": ("Where is my phone?", "我的手機在哪裡？"),
    "park": ("My brother is playing basketball in the park.", "我弟弟正在公園打籃球。"),
    "station": ("I met your father at the station yesterday.", "我昨天在車站遇到你爸爸。"),
    "homework": ("Can you help me with my math homework?", "你可以教我數學作業嗎？"),
    "hat": ("I think that your mother will like this red hat.", "我想你媽媽會喜歡這頂紅帽子。"),
    "unknown": ("Pikachu is my best friend.", "皮卡丘是我最好的朋友。"),
    "idiom": ("The exam was a piece of cake.", "這次考試很簡單。"),
}
