from eddyline_client.v1 import flow_pb2 as _flow_pb2
from eddyline_client.v1 import matching_pb2 as _matching_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Turn(_message.Message):
    __slots__ = ("question", "answer")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    question: str
    answer: str
    def __init__(self, question: _Optional[str] = ..., answer: _Optional[str] = ...) -> None: ...

class ChatRequest(_message.Message):
    __slots__ = ("question", "field", "segments", "curves", "history", "tags")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    CURVES_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    question: str
    field: str
    segments: _containers.RepeatedScalarFieldContainer[int]
    curves: _containers.RepeatedCompositeFieldContainer[_flow_pb2.Tensor]
    history: _containers.RepeatedCompositeFieldContainer[Turn]
    tags: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, question: _Optional[str] = ..., field: _Optional[str] = ..., segments: _Optional[_Iterable[int]] = ..., curves: _Optional[_Iterable[_Union[_flow_pb2.Tensor, _Mapping]]] = ..., history: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ..., tags: _Optional[_Iterable[str]] = ...) -> None: ...

class Tag(_message.Message):
    __slots__ = ("name", "query")
    NAME_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    name: str
    query: str
    def __init__(self, name: _Optional[str] = ..., query: _Optional[str] = ...) -> None: ...

class ChatResponse(_message.Message):
    __slots__ = ("text", "facts", "notes", "search", "tags", "last")
    class NotesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    text: str
    facts: _containers.RepeatedScalarFieldContainer[str]
    notes: _containers.ScalarMap[str, str]
    search: _matching_pb2.SearchResponse
    tags: _containers.RepeatedCompositeFieldContainer[Tag]
    last: bool
    def __init__(self, text: _Optional[str] = ..., facts: _Optional[_Iterable[str]] = ..., notes: _Optional[_Mapping[str, str]] = ..., search: _Optional[_Union[_matching_pb2.SearchResponse, _Mapping]] = ..., tags: _Optional[_Iterable[_Union[Tag, _Mapping]]] = ..., last: bool = ...) -> None: ...
