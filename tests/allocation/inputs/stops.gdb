# Prints, for each step of the program, the functions in which it stopped.
break main
run
python
NAMES = """objc_alloc callAlloc objc_msgSend _objc_rootAlloc _objc_rootAllocWithZone
           _class_createInstanceFromZone initInstanceIsa""".split()
METHODS = ["+[NSObject initialize]", "+[NSObject alloc]", "+[NSObject allocWithZone:]"]
steps = []

class Stop(gdb.Breakpoint):
    def stop(self):
        if self.name == "step":
            steps.append([gdb.parse_and_eval("name").string()])
        elif steps:
            steps[-1].append(self.name)
        return False

for name in ["step", *NAMES, *METHODS]:
    Stop(function=name, internal=True).name = name
gdb.execute("continue")
for title, *stops in steps:
    if title:
        print(f"@{title}:", " > ".join(stops))
end
