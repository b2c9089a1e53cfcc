return (box(10):turn("xw", 20) - ball(4)):paint(block("jade", "#30a070"))
